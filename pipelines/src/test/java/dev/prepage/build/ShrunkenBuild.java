package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.PlainSort.Options;
import dev.prepage.build.PlainSort.Post;
import dev.prepage.runs.Sizes;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.temp.ObjectStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A keyed and indexed build on an {@link ObjectStore}, whose sizes are a cluster's divided by
 * 5,120. A run then holds some fifty entries, and there are as many runs, ranges and shards for
 * them as a real build has for 100,000.
 */
public final class ShrunkenBuild {
  private static final int SHRINK = 5_120;
  private static final int ENTRIES_PER_RUN = 48;
  private static final int RUNS_PER_PARTITION = 48;

  private ShrunkenBuild() {}

  /** Builds about this many runs, and checks the pages against a plain sort's. */
  public static ObjectStore.Traffic run(int runs, int mostFiles, RedisServer redis, Path folder) {
    List<Post> bucket = bucket(runs * ENTRIES_PER_RUN);
    var options = new Options("feed", true, true, 20, true, false, false, false, Integer.MAX_VALUE);
    Sizes real = Sizes.ON_A_CLUSTER;
    redis.sync().flushall();
    ListingReport built =
        Build.from(MemorySource.inParts(bucket, RUNS_PER_PARTITION * ENTRIES_PER_RUN))
            .listing(options.listing())
            .into(PageStoreAddress.of(redis.uri(), "prepage"))
            .tempLocation(ObjectStore.uri(folder, 0))
            .sizes(
                new Sizes(
                    real.runBytes() / SHRINK,
                    real.shardBytes() / SHRINK,
                    real.smallestTaskBytes() / SHRINK,
                    real.mostTasks(),
                    mostFiles))
            .run()
            .orThrow()
            .listings()
            .get(0);
    new PlainSort(bucket, options).assertIsPublished(built, redis);
    assertThat(folder).isEmptyDirectory();
    return ObjectStore.traffic(folder);
  }

  /** One entry in twenty repeats an earlier key. */
  static List<Post> bucket(int size) {
    var random = new Random(size);
    Instant base = Instant.parse("2021-03-04T05:06:07Z");
    return IntStream.range(0, size)
        .mapToObj(
            n ->
                new Post(
                    Integer.toString(
                        1_000_000 + (random.nextInt(20) == 0 ? random.nextInt(n + 1) : n)),
                    base.plusSeconds(random.nextInt(100_000_000)),
                    "1",
                    List.of("tag" + random.nextInt(10)),
                    0,
                    false))
        .toList();
  }
}
