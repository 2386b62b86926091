package dev.prepage.store.redis.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.redis.RedisSentinel;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SentinelSourceTest extends SourceContract {
  private static RedisSentinel sentinel;

  @BeforeAll
  static void start() {
    sentinel = RedisSentinel.start();
  }

  @AfterAll
  static void stop() {
    sentinel.close();
  }

  @Override
  protected Source bucketOf(Map<String, String> values) {
    return RedisBuckets.filled(sentinel.uri(), RedisBuckets.newPrefix(), values);
  }

  @Test
  void aFailoverSpoilsOneReadButNotTheNext() {
    Map<String, String> values = RedisBuckets.numbered(100);
    Source source = bucketOf(values);
    Scan scan = source.scan();

    sentinel.failOver();

    assertThatThrownBy(scan::confirmComplete).isInstanceOf(BucketMovedException.class);
    assertThat(RedisBuckets.byKey(CollectingSink.readAll(source))).isEqualTo(values);
  }
}
