package dev.prepage.store.riak;

import dev.prepage.model.PrepageException;
import dev.prepage.store.retry.Retries;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** Spreads requests over a bucket's hosts and repeats those that fail. Thread-safe. */
final class RiakClient implements AutoCloseable {
  /** Some requests over one connection. It may be run again after a failure. */
  interface Conversation<T> {
    T run(RiakProtocol riak) throws IOException;
  }

  private static final int ROUNDS = 7;
  private static final int FIRST_PAUSES_PER_TIMEOUT = 200;

  // Silent hosts make each round slow, so they get fewer.
  private static final int TIMEOUTS_OF_PATIENCE = 2;

  private final RiakBucket bucket;
  private final AtomicInteger nextHost;
  private final Queue<RiakConnection> idle = new ConcurrentLinkedQueue<>();
  private volatile boolean closed;

  /** New connections go to the hosts in turn, starting with this one. */
  RiakClient(RiakBucket bucket, int firstHost) {
    this.bucket = bucket;
    this.nextHost = new AtomicInteger(firstHost);
  }

  <T> T call(Conversation<T> exchange) {
    return call(bucket.timeout(), () -> 0, exchange);
  }

  /**
   * Runs the exchange until it succeeds, on the next host after each failure.
   *
   * @param timeout how long the node may stay silent
   * @param progress grows while an exchange that resumes gets further, which renews its attempts
   */
  <T> T call(Duration timeout, LongSupplier progress, Conversation<T> exchange) {
    int hosts = bucket.uri().hosts().size();
    Retries rounds = rounds();
    int failures = 0;
    var causes = new LinkedHashMap<Integer, String>();
    RiakConnection connection = idle.poll();
    int host = connection == null ? nextHost.getAndIncrement() % hosts : connection.hostIndex();
    for (; ; host = (host + 1) % hosts) {
      long progressBefore = progress.getAsLong();
      try {
        connection = connection == null ? RiakConnection.open(bucket, host) : connection;
        T result = exchange.run(connection.protocol(timeout));
        keep(connection);
        connection = null;
        return result;
      } catch (IOException e) {
        failIfLasting(e);
        causes.put(host, (hosts == 1 ? "" : bucket.uri().hosts().get(host) + ": ") + describe(e));
      } finally {
        if (connection != null) {
          connection.close();
          connection = null;
        }
      }
      if (progress.getAsLong() > progressBefore) {
        rounds = rounds();
        failures = 0;
      }
      boolean goesOn = ++failures % hosts != 0 || rounds.awaitNextAttempt();
      if (Thread.currentThread().isInterrupted()) {
        throw interrupted();
      }
      if (!goesOn) {
        throw PrepageException.failed(
            bucket + ": gave up after repeated failures: " + String.join("; ", causes.values()));
      }
    }
  }

  static PrepageException interrupted() {
    Thread.currentThread().interrupt();
    return PrepageException.failed("interrupted while waiting for Riak");
  }

  /** A round tries every host, without a pause between them. */
  private Retries rounds() {
    Duration timeout = bucket.timeout();
    return Retries.pausing(timeout.dividedBy(FIRST_PAUSES_PER_TIMEOUT), timeout)
        .atMost(ROUNDS)
        .within(timeout.multipliedBy(TIMEOUTS_OF_PATIENCE));
  }

  private void keep(RiakConnection connection) {
    idle.add(connection);
    if (closed) {
      close();
    }
  }

  private void failIfLasting(IOException failure) {
    Optional<String> cause =
        failure instanceof RiakError error ? error.lastingCause() : Optional.empty();
    if (cause.isPresent()) {
      throw PrepageException.failed(bucket + ": " + cause.get(), failure);
    }
  }

  private static String describe(IOException failure) {
    return failure instanceof SocketTimeoutException
        ? "no answer in time (?timeout= sets how long to wait)"
        : Objects.requireNonNullElse(failure.getMessage(), "the connection was closed");
  }

  @Override
  public void close() {
    closed = true;
    for (RiakConnection connection = idle.poll(); connection != null; connection = idle.poll()) {
      connection.close();
    }
  }
}
