package dev.prepage.bench;

import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** A reader's latency on an idle Redis, and while another listing is built and published there. */
final class LatencyScenario implements Scenario {
  private static final long PAUSE_NANOS = 500_000;
  private static final int IDLE_SECONDS = 5;
  private static final int READ_ENTRIES = 20_000;

  @Override
  public void run(Bench bench) throws Exception {
    long entries = bench.size(10_000_000);
    Path large = bench.feed(entries);
    bench.warmLauncher();
    bench
        .prepage("build", bench.feed(READ_ENTRIES), "--name", "read", "--sort", "updated_at")
        .run();

    try (PageReader pages = PageReader.open(bench.redis().uri())) {
      ListingReader listing = pages.listing("read");
      sample(listing, after(IDLE_SECONDS)); // Warms the reader up.
      var table = new Table("Random pages, one at a time", "Reads", "p50 ms", "p99 ms", "Most ms");
      row(table, "Idle", sample(listing, after(IDLE_SECONDS)));

      var redis = bench.redis().sync();
      long keysBeforeWriting = redis.dbsize() + 2; // With the build's lease and history.
      var build = new FutureTask<>(bench.buildFeed(large)::run);
      new Thread(build).start();
      long[] planning = sample(listing, () -> build.isDone() || redis.dbsize() > keysBeforeWriting);
      long[] writing = sample(listing, build::isDone);
      build.get();
      row(table, "While " + Table.text(entries) + " are sorted", planning);
      row(table, "While they are written and published", writing);
    }
  }

  private static BooleanSupplier after(int seconds) {
    long start = System.nanoTime();
    return () -> System.nanoTime() - start > seconds * 1_000_000_000L;
  }

  private static long[] sample(ListingReader listing, BooleanSupplier done) {
    var random = new SplittableRandom(1);
    long pages = listing.meta().totalPages();
    LongStream.Builder nanos = LongStream.builder();
    do {
      long start = System.nanoTime();
      listing.page(1 + random.nextLong(pages));
      nanos.add(System.nanoTime() - start);
      LockSupport.parkNanos(PAUSE_NANOS);
    } while (!done.getAsBoolean());
    return nanos.build().sorted().toArray();
  }

  private static void row(Table table, String name, long[] nanos) {
    int count = nanos.length;
    table.row(
        name, count, nanos[count / 2] / 1e6, nanos[count * 99 / 100] / 1e6, nanos[count - 1] / 1e6);
  }
}
