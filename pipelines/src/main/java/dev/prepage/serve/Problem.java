package dev.prepage.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.prepage.model.PrepageException;
import dev.prepage.reader.ReadException;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** Why a request failed: {@code {"status":404,"error":"no_such_group","message":"..."}}. */
record Problem(int status, String error, String message) {
  static Problem of(int status, String message) {
    return new Problem(status, code(HttpStatus.getMessage(status)), message);
  }

  static Problem of(Throwable thrown) {
    Throwable failure = causeOf(thrown);
    if (failure instanceof ReadException missing) {
      return new Problem(statusOf(missing), code(missing.reason().name()), missing.getMessage());
    }
    if (failure instanceof PrepageException known) {
      return of(statusOf(known), known.getMessage());
    }
    if (failure instanceof Overloaded) {
      return new Problem(
          HttpStatus.SERVICE_UNAVAILABLE_503, "overloaded", String.valueOf(failure.getMessage()));
    }
    if (failure instanceof TimeoutException) {
      return of(HttpStatus.SERVICE_UNAVAILABLE_503, "Redis did not answer in time");
    }
    return of(HttpStatus.INTERNAL_SERVER_ERROR_500, String.valueOf(failure));
  }

  static Throwable causeOf(Throwable thrown) {
    return thrown instanceof CompletionException && thrown.getCause() != null
        ? thrown.getCause()
        : thrown;
  }

  Reply reply() {
    String json =
        JsonNodeFactory.instance
            .objectNode()
            .put("status", status)
            .put("error", error)
            .put("message", message)
            .toString();
    Reply reply = Reply.json(status, json.getBytes(UTF_8));
    return switch (status) {
      case HttpStatus.METHOD_NOT_ALLOWED_405 -> reply.with(HttpHeader.ALLOW, "GET, HEAD");
      case HttpStatus.SERVICE_UNAVAILABLE_503 -> reply.with(HttpHeader.RETRY_AFTER, "1");
      default -> reply;
    };
  }

  private static int statusOf(PrepageException failure) {
    return switch (failure.kind()) {
      case USAGE, REFUSED -> HttpStatus.BAD_REQUEST_400;
      case NOT_FOUND -> HttpStatus.NOT_FOUND_404;
      case FAILED, BUSY -> HttpStatus.SERVICE_UNAVAILABLE_503;
    };
  }

  private static String code(String words) {
    return words.toLowerCase(Locale.ROOT).replace(' ', '_');
  }
}
