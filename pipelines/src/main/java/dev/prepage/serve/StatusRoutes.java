package dev.prepage.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.StatusDocument;
import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;

/** Answers about the listings and the server themselves. */
final class StatusRoutes implements AutoCloseable {
  private final Redis redis;
  private final PageStore store;
  private final String prefix;
  private final Metrics metrics;
  private final Duration timeout;

  /** Statuses are read by blocking calls, which must not take the threads that pages need. */
  private final ExecutorService threads = Executors.newFixedThreadPool(2);

  StatusRoutes(Redis redis, String prefix, Metrics metrics, Duration timeout) {
    this.redis = redis;
    this.store = PageStore.over(redis, prefix);
    this.prefix = prefix;
    this.metrics = metrics;
    this.timeout = timeout;
  }

  CompletableFuture<Reply> all() {
    return document(() -> StatusDocument.PUBLIC.write(store.statuses(), Instant.now()));
  }

  CompletableFuture<Reply> one(String name) {
    return document(() -> StatusDocument.PUBLIC.write(store.status(name), Instant.now()));
  }

  /** Reads a key instead of sending PING, which a reader's ACL need not allow. */
  CompletableFuture<Reply> health() {
    return redis
        .commands()
        .get(new ListingKeys(prefix, "health").current().getBytes(UTF_8))
        .toCompletableFuture()
        .handle(
            (value, failure) -> {
              if (failure != null) {
                throw redis.explain(failure);
              }
              return json(JsonNodeFactory.instance.objectNode().put("status", "ok").toString());
            })
        .orTimeout(timeout.toMillis(), MILLISECONDS);
  }

  /**
   * Gives up on Redis before the request does, since a scrape is most wanted when Redis is down.
   */
  CompletableFuture<Reply> metrics() {
    return supplyAsync(store::statuses, threads)
        .orTimeout(timeout.toMillis() / 2, MILLISECONDS)
        .handle(
            (statuses, failure) ->
                Reply.of(
                    Metrics.CONTENT_TYPE,
                    metrics.text(Optional.ofNullable(statuses), Instant.now()).getBytes(UTF_8)));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  /** One that times out while it waits for a thread is never read. */
  private CompletableFuture<Reply> document(Supplier<String> read) {
    return supplyAsync(() -> json(read.get()), threads).orTimeout(timeout.toMillis(), MILLISECONDS);
  }

  private static Reply json(String document) {
    return Reply.json(HttpStatus.OK_200, document.getBytes(UTF_8));
  }
}
