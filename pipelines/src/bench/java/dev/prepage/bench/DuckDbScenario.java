package dev.prepage.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** The feed at one and ten million entries, against DuckDB, with every page's keys compared. */
final class DuckDbScenario implements Scenario {
  private static final String KEY_FIELD = "{\"key\":\"";
  private static final int PAGE_SIZE = 20;
  private static final int PAGES_PER_READ = 200;

  private long[] ours;
  private long[] theirs;

  @Override
  public void run(Bench bench) throws Exception {
    bench.warmLauncher();
    for (long count : new long[] {bench.size(1_000_000), bench.size(10_000_000)}) {
      String title = Table.text(count) + " entries";
      if (bench.wants(title)) {
        compare(bench, title, count);
      }
    }
  }

  private void compare(Bench bench, String title, long count) throws Exception {
    Path feed = bench.feed(count);
    int pages = Math.toIntExact((count + PAGE_SIZE - 1) / PAGE_SIZE);
    ours = null;
    theirs = null;
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put(
        "Prepage, heap of at most 1 GB",
        () -> {
          Usage usage = bench.fromEmpty(bench.buildFeed(feed));
          if (ours == null) {
            ours = keySets(bench, bench.pagePrefix("feed"), pages);
          }
          return usage;
        });
    contenders.put(
        "DuckDB into redis-cli",
        () -> {
          Usage usage = bench.fromEmpty(DuckDb.pages(bench, feed));
          if (theirs == null) {
            theirs = keySets(bench, DuckDb.PAGE_PREFIX, pages);
          }
          return usage;
        });
    Table.ofUsage(title, bench.inTurn(contenders));
    assertThat(ours).as("the keys of each page").isEqualTo(theirs);
    System.out.println("\nAll " + Table.text(pages) + " pages hold the same keys.");
  }

  /** A digest of each page's set of keys, since Redis need not have room for both listings. */
  private static long[] keySets(Bench bench, String prefix, int pages) throws Exception {
    var digests = new long[pages];
    for (int first = 0; first < pages; first += PAGES_PER_READ) {
      String[] names =
          LongStream.range(first, Math.min(pages, first + PAGES_PER_READ))
              .mapToObj(index -> prefix + (index + 1))
              .toArray(String[]::new);
      int index = first;
      for (var page : bench.redis().sync().mget(names)) {
        digests[index++] = keySet(page.getValue());
      }
    }
    return digests;
  }

  private static long keySet(String page) {
    long digest = 0;
    for (int at = page.indexOf(KEY_FIELD); at >= 0; at = page.indexOf(KEY_FIELD, at)) {
      at += KEY_FIELD.length();
      // The feed's keys are random 64-bit numbers, so they serve as their own hashes.
      digest += Long.parseUnsignedLong(page, at, page.indexOf('"', at), 16);
    }
    assertThat(digest).as("the keys in %s", page).isNotZero();
    return digest;
  }
}
