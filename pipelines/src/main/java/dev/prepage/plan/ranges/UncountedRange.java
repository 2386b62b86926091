package dev.prepage.plan.ranges;

import dev.prepage.model.listing.Listing;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunSlice;
import dev.prepage.runs.Sample;
import dev.prepage.runs.Sizes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * A stretch of a listing's order that has not been counted yet.
 *
 * @param to the order key at which the next range begins
 * @param slices of each run, a stretch that holds the range's rows and a few more
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
record UncountedRange(Listing listing, byte[] from, byte[] to, List<RunSlice> slices)
    implements Serializable {
  /** Follows every order key: only an absent sort value is 0xFF, and a key or a hash follows it. */
  static final byte[] END = HexFormat.of().parseHex("ff".repeat(16));

  /** Gives one range or more. */
  static List<UncountedRange> split(ListingRuns listing, Sizes sizes) {
    List<byte[]> bounds = bounds(listing.runs(), sizes);
    var ranges = new ArrayList<UncountedRange>();
    for (int i = 1; i < bounds.size(); i++) {
      byte[] from = bounds.get(i - 1);
      byte[] to = bounds.get(i);
      List<RunSlice> slices = listing.runs().stream().map(run -> run.around(from, to)).toList();
      ranges.add(new UncountedRange(listing.listing(), from, to, slices));
    }
    return ranges;
  }

  /** Splits on whole keys, so that equal times, or one huge group, spread like anything else. */
  private static List<byte[]> bounds(List<Run> runs, Sizes sizes) {
    List<Sample> samples =
        runs.stream().flatMap(run -> run.samples().stream()).sorted(Sample.BY_KEY).toList();
    long rangeBytes = sizes.taskBytes(samples.stream().mapToLong(Sample::bytes).sum());
    var bounds = new ArrayList<byte[]>(List.of(new byte[0]));
    long bytes = 0;
    for (Sample sample : samples) {
      if (bytes >= rangeBytes && !Arrays.equals(sample.key(), bounds.get(bounds.size() - 1))) {
        bounds.add(sample.key());
        bytes = 0;
      }
      bytes += sample.bytes();
    }
    bounds.add(END);
    return bounds;
  }
}
