package dev.prepage.live;

import dev.prepage.cli.Cli;
import dev.prepage.model.PrepageException;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.ReadException;
import dev.prepage.reader.Slice;
import dev.prepage.store.redis.Eventually;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Four writers, a stream with its follower, and a reader that judges every walk of the listing. */
final class Traffic implements AutoCloseable {
  private static final int WRITERS = 4;
  private static final int SHARES = WRITERS + 1;

  final List<String> wrong = new CopyOnWriteArrayList<>();
  final AtomicLong walks = new AtomicLong();

  /** The acknowledged changes of each writer, and last of the stream. */
  final AtomicLongArray changes = new AtomicLongArray(SHARES);

  private final Revisions revisions;
  private final String uri;
  private final Supplier<RedisClusterCommands<String, String>> redis;
  private final AtomicReferenceArray<PageReader> connections = new AtomicReferenceArray<>(SHARES);
  private final List<Thread> threads = new ArrayList<>();
  private Process follower;
  private volatile boolean stopped;

  Traffic(Revisions revisions, String uri, Supplier<RedisClusterCommands<String, String>> redis) {
    this.revisions = revisions;
    this.uri = uri;
    this.redis = redis;
    follower = follow();
    for (int share = 0; share < SHARES; share++) {
      int own = share;
      var random = new Random(share);
      connections.set(share, open());
      start(() -> change(own, own + SHARES * random.nextInt(Revisions.POSTS / SHARES)));
    }
    start(this::walk);
  }

  /** Closes a writer's connection under it, whatever it is doing. */
  void killWriter(Random random) {
    connections.getAndSet(random.nextInt(WRITERS), open()).close();
  }

  void killFollower() {
    follower.destroyForcibly().onExit().join();
    follower = follow();
  }

  /** Waits until everyone has got somewhere. */
  void awaitProgress() {
    long walked = walks.get();
    for (int share = 0; share < SHARES; share++) {
      int own = share;
      long before = changes.get(own);
      Eventually.holds("writer " + own + " goes on", () -> changes.get(own) > before);
    }
    Eventually.holds("the reader goes on", () -> walks.get() > walked + 1);
  }

  @Override
  public void close() {
    stopped = true;
    Eventually.holds("all have stopped", () -> threads.stream().noneMatch(Thread::isAlive));
    follower.destroyForcibly().onExit().join();
    IntStream.range(0, SHARES).forEach(share -> connections.get(share).close());
  }

  private void change(int share, int number) {
    int revision = revisions.write(number);
    Optional<String> json = Revisions.postAt(number, revision).map(Post::json);
    while (!stopped) {
      try {
        if (share == WRITERS) {
          throughStream(json.isPresent() ? "put" : "remove", json.orElse("" + number));
        } else if (json.isPresent()) {
          connections.get(share).writer("news").put(json.get());
        } else {
          connections.get(share).writer("news").remove("" + number);
        }
        revisions.acknowledge(number, revision);
        changes.incrementAndGet(share);
        return;
      } catch (RuntimeException inDoubt) {
        rest();
      }
    }
  }

  private void throughStream(String field, String value) {
    String id = redis.get().xadd("changes", field, value);
    for (int polls = 0; polls < 300 && !stopped; polls++) {
      if (String.valueOf(redis.get().hget("prepage:{news}:live", "follow:changes"))
          .startsWith(id)) {
        return;
      }
      rest();
    }
    throw new IllegalStateException("the message is not applied yet, or was lost");
  }

  private void walk() {
    int[] before = revisions.acknowledged();
    try {
      ListingReader news = connections.get(WRITERS).listing("news");
      Slice whole = news.slice(0, Revisions.POSTS);
      wrong.addAll(revisions.judge(before, whole.values(Post.class)));
      wrong.addAll(revisions.judge(before, news.stream().map(e -> e.value(Post.class)).toList()));
      if (whole.totalEntries() != whole.entries().size()) {
        wrong.add("torn: " + whole.entries().size() + " entries of " + whole.totalEntries());
      }
      walks.incrementAndGet();
    } catch (ReadException e) {
      if (e.reason() != ReadException.Reason.GENERATION_RETIRED) {
        wrong.add("torn: " + e.getMessage());
      }
    } catch (PrepageException unreachable) {
      rest();
    }
  }

  private PageReader open() {
    return PageReader.builder().noticeWithin(Duration.ZERO).open(uri);
  }

  private Process follow() {
    try {
      return Cli.process(List.of(), "follow", "news", "--stream", "changes", "--redis", uri)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void start(Runnable work) {
    var thread =
        new Thread(
            () -> {
              while (!stopped) {
                work.run();
                rest();
              }
            });
    threads.add(thread);
    thread.start();
  }

  private static void rest() {
    LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
  }
}
