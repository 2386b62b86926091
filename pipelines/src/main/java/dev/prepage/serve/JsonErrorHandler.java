package dev.prepage.serve;

import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Gives the requests that Jetty itself refuses the same JSON errors as the rest. */
final class JsonErrorHandler implements Request.Handler {
  private final Replies replies;

  JsonErrorHandler(Replies replies) {
    this.replies = replies;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String message =
        request.getAttribute(ErrorHandler.ERROR_MESSAGE) instanceof String reason
            ? reason
            : HttpStatus.getMessage(status);
    replies.send(new Exchange(request, response, callback), Problem.of(status, message));
    return true;
  }
}
