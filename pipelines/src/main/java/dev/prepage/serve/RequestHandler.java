package dev.prepage.serve;

import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes a request through its checks and its route to a reply, and never blocks. */
final class RequestHandler extends Handler.Abstract.NonBlocking {
  private static final Problem NOT_A_READ =
      Problem.of(HttpStatus.METHOD_NOT_ALLOWED_405, "this server only reads: use GET or HEAD");
  private static final Problem UNKNOWN_HOST =
      Problem.of(
          HttpStatus.FORBIDDEN_403,
          "this server listens on loopback, and answers under another name than localhost"
              + " only if serve is given that name with --allow-host");

  private final Routes routes;
  private final HostCheck hosts;
  private final Replies replies;

  RequestHandler(Routes routes, HostCheck hosts, Replies replies) {
    this.routes = routes;
    this.hosts = hosts;
    this.replies = replies;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    var exchange = new Exchange(request, response, callback);
    if (!HttpMethod.GET.is(request.getMethod()) && !HttpMethod.HEAD.is(request.getMethod())) {
      replies.send(exchange, NOT_A_READ);
    } else if (!hosts.allows(Request.getServerName(request))) {
      replies.send(exchange, UNKNOWN_HOST);
    } else {
      var unused =
          answer(request)
              .thenAccept(reply -> replies.send(exchange, reply))
              .whenComplete(
                  (sent, failure) -> {
                    if (failure != null) {
                      replies.send(exchange, Problem.of(failure));
                    }
                  });
    }
    return true;
  }

  private CompletableFuture<Reply> answer(Request request) {
    try {
      return routes.answer(request.getHttpURI().getDecodedPath(), Query.of(request));
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }
}
