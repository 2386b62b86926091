package dev.prepage.store.redis;

import dev.prepage.model.Causes;
import dev.prepage.model.PrepageException;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Turns what the client throws into one message. */
final class RedisFailures {
  /** One that may pass by itself. */
  static final class ConnectionFailure extends PrepageException {
    private static final long serialVersionUID = 1;

    private ConnectionFailure(String message, Throwable cause) {
      super(Kind.FAILED, message, cause);
    }
  }

  private static final Pattern CODE = Pattern.compile("(?:ERR (?=CROSSSLOT))?([A-Z]+)\\b");
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("(?i)out of memory|OOM command not allowed");

  /** The client cancels the commands that wait on a connection when it closes that. */
  private static final List<Class<? extends Throwable>> OF_A_CONNECTION =
      List.of(RedisException.class, IOException.class, CancellationException.class);

  private RedisFailures() {}

  static String nameOf(@Nullable RedisAddress address) {
    return address == null ? "Redis" : "Redis at " + address;
  }

  static PrepageException explain(@Nullable RedisAddress address, Throwable failure) {
    List<Throwable> chain = Causes.all(failure);
    Optional<PrepageException> explained = first(chain, PrepageException.class);
    if (explained.isPresent()) {
      return explained.get();
    }
    Optional<RedisCommandExecutionException> reply =
        first(chain, RedisCommandExecutionException.class);
    if (reply.isPresent()) {
      return PrepageException.failed(
          nameOf(address) + " " + refusal(address, reply.get()), reply.get());
    }
    Throwable root = chain.get(chain.size() - 1);
    String detail = Objects.toString(root.getMessage(), root.getClass().getSimpleName());
    Optional<String> lasting = lastingTrouble(address, chain, detail);
    if (lasting.isPresent()) {
      return PrepageException.failed(nameOf(address) + " " + lasting.get(), root);
    }
    if (OF_A_CONNECTION.stream().anyMatch(type -> has(chain, type))) {
      return new ConnectionFailure(
          nameOf(address) + " " + connectionTrouble(address, chain, detail), root);
    }
    // Code that runs on a reply fails through the same futures, and is no fault of the server's.
    return PrepageException.failed(
        "unexpected failure while using " + nameOf(address) + ": " + root, root);
  }

  /** Other servers put ERR before Redis's codes, or give the words without a code. */
  static String codeOf(RedisCommandExecutionException error) {
    String reply = String.valueOf(error.getMessage());
    if (OUT_OF_MEMORY.matcher(reply).find()) {
      return "OOM";
    }
    Matcher code = CODE.matcher(reply);
    return code.lookingAt() ? code.group(1) : "ERR";
  }

  private static String refusal(
      @Nullable RedisAddress address, RedisCommandExecutionException error) {
    String reply = String.valueOf(error.getMessage());
    String variable = address == null ? "the connection" : address.uri().password().variable();
    String orSentinel =
        address != null && address.usesSentinel()
            ? " (Sentinel's own password goes in " + address.sentinelPassword().variable() + ")"
            : "";
    return switch (codeOf(error)) {
      case "NOAUTH" -> "needs a password: put it in the URI or in " + variable + orSentinel;
      case "WRONGPASS" ->
          "refused the user or the password: check the URI and " + variable + orSentinel;
      case "NOPERM" -> "denied a command (" + reply + "): allow it in the user's ACL";
      case "OOM" -> "is out of memory (OOM): raise its maxmemory, or free some";
      case "READONLY" -> "is a read-only replica: name the primary, or use redis-sentinel://";
      case "LOADING" -> "is still loading its data: try again when it has started";
      case "CLUSTERDOWN" -> "does not serve all slots (" + reply + "): repair the cluster";
      // An unknown command is echoed with its arguments, which for HELLO include the password.
      default -> "answered: " + reply.replaceFirst("(?s),? with args beginning with.*", "");
    };
  }

  private static Optional<String> lastingTrouble(
      @Nullable RedisAddress address, List<Throwable> chain, String detail) {
    if (has(chain, InterruptedException.class)) {
      return Optional.of("had not answered when the wait was interrupted");
    }
    if (has(chain, OutOfMemoryError.class)) {
      return Optional.of("sent more than this JVM can hold: look for a huge value, or raise -Xmx");
    }
    if (has(chain, UnknownHostException.class)) {
      return Optional.of("cannot be reached: its host name is unknown");
    }
    if (has(chain, CertificateException.class)) {
      return Optional.of(
          "failed the certificate check ("
              + detail
              + "): use a host name that its certificate has, and name a private CA with"
              + " ?cacert=FILE, in PEM form");
    }
    boolean timedOut =
        has(chain, RedisCommandTimeoutException.class) || has(chain, TimeoutException.class);
    // A port that does not speak TLS may just stay silent.
    boolean handshaking =
        address != null && address.usesTls() && has(chain, RedisConnectionException.class);
    if (has(chain, SSLException.class) || (timedOut && handshaking)) {
      return Optional.of(
          "failed the TLS handshake ("
              + detail
              + "): check that this port speaks TLS, and whether it needs cert=FILE&key=FILE");
    }
    if (timedOut) {
      return Optional.of(
          "did not answer in time (" + detail + "): check that it runs and is not overloaded");
    }
    return Optional.empty();
  }

  private static String connectionTrouble(
      @Nullable RedisAddress address, List<Throwable> chain, String detail) {
    if (has(chain, ConnectException.class)) {
      return "cannot be reached (" + detail + "): check that it runs, and its host and port";
    }
    if (address == null || !has(chain, RedisConnectionException.class)) {
      return "lost the connection (" + detail + ")";
    }
    if (address.usesSentinel()) {
      return "was not found (" + detail + "): Sentinel is down, or knows no primary of that name";
    }
    return "ended the connection as it was made ("
        + detail
        + "): "
        + (address.usesTls()
            ? "it may need cert=FILE&key=FILE"
            : "if this port speaks TLS, write rediss://");
  }

  private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
    return first(chain, type).isPresent();
  }

  private static <T> Optional<T> first(List<Throwable> chain, Class<T> type) {
    return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
