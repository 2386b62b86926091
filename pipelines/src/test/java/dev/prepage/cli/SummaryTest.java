package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.BuildReport;
import dev.prepage.build.Counts;
import dev.prepage.build.ListingReport;
import dev.prepage.build.Outcome;
import dev.prepage.build.PartitionReport;
import dev.prepage.build.ReadReport;
import dev.prepage.build.StoredBytes;
import dev.prepage.store.source.SourceEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  @Test
  void accountsForEveryEntryAndCondensesManyPartitions() {
    List<PartitionReport> partitions =
        IntStream.rangeClosed(1, 9)
            .mapToObj(
                n -> new PartitionReport("p" + n, n * 1_000L, Duration.ofMillis(n % 5 * 510L + n)))
            .toList();
    var listing =
        new ListingReport(
            "news",
            Outcome.PUBLISHED,
            "7hq2m9xk4tvb",
            2_251,
            2,
            new Counts(45_000, 1, 2, 3, 4, 5, 44_985, 6),
            new StoredBytes(false, 0, 0, 0),
            null,
            List.of(),
            "the last in the input",
            List.of("a.jsonl:7: broken"),
            List.of("no entry has the --sort field pinned"),
            null,
            null);
    var read =
        new ReadReport(
            partitions,
            Map.of(
                SourceEvent.DELETED,
                7L,
                SourceEvent.VANISHED,
                8L,
                new SourceEvent("wereStale", "keys were stale"),
                9L));

    assertThat(
            Summary.of(
                new BuildReport(
                    List.of(listing),
                    read,
                    Instant.parse("2021-03-04T05:06:07.8Z"),
                    Duration.ofMillis(3_050))))
        .isEqualTo(
            """
            Read 9 partitions
                   1,000 in 0.51 s  p1 (smallest)
                   5,000 in 0.00 s  p5 (median)
                   9,000 in 2.04 s  p9 (largest)
                   9,000 in 2.04 s  p9 (among the slowest)
                   4,000 in 2.04 s  p4 (among the slowest)
                   8,000 in 1.53 s  p8 (among the slowest)
                       7 deleted keys passed over
                       8 keys vanished during the read
                       9 keys were stale
            news: published 2,251 pages in 2 groups as generation 7hq2m9xk4tvb
                  45,000 read
                       1 rejected as unreadable
                           a.jsonl:7: broken
                       2 dropped for a repeated key; kept: the last in the input
                       3 filtered out by --where or --require
                       4 in no group
                       5 over --limit
                  44,985 kept, 6 last for want of a sort value
            Warning: no entry has the --sort field pinned
            Took 3.05 s, from 2021-03-04T05:06:07Z
            """);
  }
}
