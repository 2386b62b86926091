package dev.prepage.faults;

import dev.prepage.model.PrepageException;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Walks every listing, again and again, and collects each walk that was not one whole edition. */
final class Walkers implements AutoCloseable {
  private static final Duration BETWEEN_WALKS = Duration.ofMillis(40);

  private final Redis redis;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> torn = new CopyOnWriteArrayList<>();
  private final AtomicLong walks = new AtomicLong();

  /** Odd while a fault makes Redis itself lose keys. A mix of editions is never excused. */
  private final AtomicLong lossEpoch = new AtomicLong();

  Walkers(String uri) {
    redis = Redis.connect(PageStore.redisOf(PageStoreAddress.of(uri, "prepage")));
  }

  void start() {
    for (Shape shape : Shape.values()) {
      threads.execute(
          () -> {
            while (!Thread.currentThread().isInterrupted()) {
              walk(shape);
              LockSupport.parkNanos(BETWEEN_WALKS.toNanos());
            }
          });
    }
  }

  int edition(Shape shape) {
    return Walk.check(redis, shape);
  }

  void expectLosses(boolean expected) {
    if (expectsLosses() != expected) {
      lossEpoch.incrementAndGet();
    }
  }

  boolean expectsLosses() {
    return lossEpoch.get() % 2 == 1;
  }

  long walks() {
    return walks.get();
  }

  List<String> torn() {
    return torn;
  }

  private void walk(Shape shape) {
    long epoch = lossEpoch.get();
    try {
      Walk.check(redis, shape);
      walks.incrementAndGet();
    } catch (Walk.Missing e) {
      if (epoch % 2 == 0 && epoch == lossEpoch.get()) {
        torn.add(e.getMessage());
      }
    } catch (PrepageException unreachable) {
      // No answer is not a wrong answer.
    } catch (AssertionError | RuntimeException e) {
      torn.add(e.toString());
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    redis.close();
  }
}
