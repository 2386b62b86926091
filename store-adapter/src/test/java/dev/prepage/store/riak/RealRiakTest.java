package dev.prepage.store.riak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.source.CollectingSink;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = RiakWire.REAL_NODE_VARIABLE, matches = ".+")
class RealRiakTest extends RiakContract {
  @Override
  String uri() {
    return System.getenv(RiakWire.REAL_NODE_VARIABLE);
  }

  @Test
  void readsABucketLargeEnoughToBeSplit() {
    var values = new HashMap<String, String>();
    for (int n = 0; n < 17_000; n++) {
      values.put("a/long/shared/prefix/" + n, String.valueOf(n));
    }

    CollectingSink read = CollectingSink.readAll(bucketOf(values));

    assertThat(read.values().stream().sorted())
        .isEqualTo(values.values().stream().sorted().toList());
  }
}
