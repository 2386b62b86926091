package dev.prepage.serve;

import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpStatus;

/** Sends replies within the bound on unsent bytes, counts them, and logs the server's failures. */
final class Replies {
  private final UnsentBytes unsent;
  private final Metrics metrics;
  private final TroubleLog log;
  private final Executor workers;

  Replies(UnsentBytes unsent, Metrics metrics, TroubleLog log, Executor workers) {
    this.unsent = unsent;
    this.metrics = metrics;
    this.log = log;
    this.workers = workers;
  }

  void send(Exchange exchange, Reply reply) {
    int bytes = reply.body().remaining();
    boolean gzip = Gzip.suits(exchange.request().getHeaders(), reply.body());
    if (exchange.clientHolds(reply, gzip)) {
      metrics.answered(HttpStatus.NOT_MODIFIED_304, exchange.nanosSinceRequest());
      exchange.sendNotModified(reply, gzip);
    } else if (!unsent.tryHold(bytes)) {
      send(exchange, Problem.of(Overloaded.byUnsentBytes(unsent.held())));
    } else if (gzip) {
      // Compressing takes too long for the thread that all Redis replies arrive on.
      workers.execute(() -> write(exchange, reply, true, bytes));
    } else {
      write(exchange, reply, false, bytes);
    }
  }

  void send(Exchange exchange, Problem problem) {
    if (HttpStatus.isServerError(problem.status())) {
      log.note(problem, exchange.request().getHttpURI().getPath());
    }
    write(exchange, problem.reply(), false, 0);
  }

  private void write(Exchange exchange, Reply reply, boolean gzip, int heldBytes) {
    metrics.answered(reply.status(), exchange.nanosSinceRequest());
    try {
      exchange.send(reply, gzip, () -> unsent.release(heldBytes));
    } catch (RuntimeException | OutOfMemoryError e) {
      unsent.release(heldBytes);
      exchange.callback().failed(e);
    }
  }
}
