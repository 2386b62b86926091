package dev.prepage.store.riak;

import static dev.prepage.store.riak.RiakBuckets.fill;
import static dev.prepage.store.riak.RiakBuckets.numbersBelow;
import static dev.prepage.store.riak.RiakBuckets.numbersIn;
import static dev.prepage.store.riak.RiakBuckets.posts;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.prepage.model.Limits;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyRangesTest {
  private static final String FOLDING = "?read=folds";

  @AutoClose private final FakeRiak riak = FakeRiak.leveled();

  @Test
  void keysWithALongSharedPrefixSplitEvenlyOverRangesAndHosts() throws Exception {
    fill(riak, "tenant/eu-west/customers/posts/", 52_000, 0);
    try (FakeRiak second = riak.anotherNode()) {
      Scan scan = RiakSource.open(posts(riak.uri() + "," + second.host() + FOLDING)).scan();
      var read = new CollectingSink(scan);

      assertThat(scan.partitions()).hasSize(6);
      for (Partition range : scan.partitions()) {
        int before = read.entries.size();
        read.read(range);
        assertThat(read.entries.size() - before).isBetween(8_400, 8_900);
      }

      assertThat(numbersIn(read)).isEqualTo(numbersBelow(52_000));
      assertThat(scan.size()).isEqualTo(52_000);
      assertThat(second.requests(FakeBackend.FOLD)).isGreaterThanOrEqualTo(3);
      assertThat(riak.requests(FakeBackend.GET)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", FOLDING})
  void keysWrittenAfterTheRangesWereCutAreRead(String query) throws Exception {
    fill(riak, "m", 300, 0);
    Scan scan = RiakSource.open(posts(riak.uri() + query)).scan();
    fill(riak, "a", 1, 0);
    fill(riak, "z", 1, 0);

    var read = new CollectingSink(scan);
    scan.partitions().forEach(read::read);

    assertThat(read.entries).hasSize(302);
  }

  @Test
  void noFoldMakesTheServerHoldMoreThanAFewMegabytes() throws Exception {
    fill(riak, "k", 3_000, 10_000);

    assertThat(RiakBuckets.read(riak.uri() + FOLDING).entries).hasSize(3_000);
    assertThat(riak.backend.largestFold()).isLessThan(5 << 20);
  }

  @Test
  void aValuePastTheLimitIsUnreadableAndTheRestIsRead() throws Exception {
    fill(riak, "big", 1, Limits.ENTRY_BYTES);
    fill(riak, "small", 2, 0);

    CollectingSink read = RiakBuckets.read(riak.uri() + FOLDING);

    assertThat(read.unreadable)
        .containsExactly("big0: the entry is larger than the limit of 16 MiB");
    assertThat(read.values()).containsExactly("0", "1");
  }

  @Test
  void marksThinOutEvenlyToStayWithinTheirBound() {
    var marks = new KeySample(1, 8);
    for (int n = 100; n < 200; n++) {
      marks.add(ByteString.copyFromUtf8("" + n));
      marks.add(ByteString.copyFromUtf8("100"));
    }

    assertThat(marks.marks().stream().map(ByteString::toStringUtf8))
        .containsExactly("", "116", "132", "148", "164", "180", "196");
    assertThat(marks.keys()).isEqualTo(100);
  }
}
