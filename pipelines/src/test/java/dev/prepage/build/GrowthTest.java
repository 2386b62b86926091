package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import dev.prepage.temp.ObjectStore;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./run bench growth} does the same with as many files as a real build has. */
class GrowthTest {
  private static final int MOST_FILES = 24;

  @Test
  void aHundredTimesTheEntriesTakeAtMostThreeHundredTimesTheReads(
      @TempDir Path first, @TempDir Path second) {
    try (RedisServer redis = RedisServer.start()) {
      ObjectStore.Traffic small = ShrunkenBuild.run(6, MOST_FILES, redis, first);
      ObjectStore.Traffic large = ShrunkenBuild.run(600, MOST_FILES, redis, second);

      assertThat(small.created("merged")).isZero();
      assertThat(small.created("rows")).isEqualTo(small.created("keys"));
      assertThat(large.created("keys")).isGreaterThanOrEqualTo(500);
      assertThat(large.opens()).isLessThanOrEqualTo(300 * small.opens());
      assertThat(large.bytesRead()).isLessThanOrEqualTo(300 * small.bytesRead());
    }
  }
}
