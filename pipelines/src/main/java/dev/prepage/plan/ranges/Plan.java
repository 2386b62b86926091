package dev.prepage.plan.ranges;

import dev.prepage.model.Bytes;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.plan.read.KeyFacts;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunPosition;
import dev.prepage.runs.RunSlice;
import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempStore;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that writing a listing depends on, besides its runs. It never changes, so a retried or stale
 * attempt writes the very same pages.
 */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SAMPLED_STRETCHES = 16;

  private final Listing listing;
  private final ReadAccount account;
  private final List<Run> runs;
  private final KeyFacts facts;
  private final List<TempFile> spentFiles;
  private final List<RangeCount> ranges;
  private final RowTotals kept;

  private Plan(
      Listing listing,
      ReadAccount account,
      List<Run> runs,
      KeyFacts facts,
      List<TempFile> spentFiles,
      List<RangeCount> ranges,
      RowTotals kept) {
    this.listing = listing;
    this.account = account;
    this.runs = runs;
    this.facts = facts;
    this.spentFiles = spentFiles;
    this.ranges = ranges;
    this.kept = kept;
  }

  /** A prefix sum over the ranges, in order, gives each its place in the groups that it shares. */
  static Plan of(ListingRuns read, List<RangeCount> counts) {
    Map<ByteBuffer, Long> totals = new HashMap<>();
    edgesOf(counts)
        .forEach(edge -> totals.merge(ByteBuffer.wrap(edge.group()), edge.count(), Long::sum));
    Map<ByteBuffer, Long> passed = new HashMap<>();
    var ranges = new ArrayList<RangeCount>();
    for (RangeCount count : counts) {
      var edges = new ArrayList<GroupShare>();
      for (GroupShare edge : count.groups().edges()) {
        ByteBuffer group = ByteBuffer.wrap(edge.group());
        long start = passed.merge(group, edge.count(), Long::sum) - edge.count();
        edges.add(
            new GroupShare(edge.group(), start, edge.count(), totals.getOrDefault(group, 0L)));
      }
      ranges.add(new RangeCount(count.starts(), count.groups().withEdges(edges), count.totals()));
    }
    return new Plan(
        read.listing(),
        read.account(),
        read.runs().stream().map(Run::withoutSamples).toList(),
        read.facts(),
        read.spentFiles(),
        ranges,
        RowTotals.sum(counts.stream().map(RangeCount::totals)));
  }

  /** The plan with the totals of what its limit keeps. */
  public Plan cutTo(RowTotals withinLimit) {
    return new Plan(listing, account, runs, facts, spentFiles, ranges, withinLimit);
  }

  public Listing listing() {
    return listing;
  }

  public ReadAccount account() {
    return account;
  }

  public KeyFacts facts() {
    return facts;
  }

  /** What goes on the pages. */
  public RowTotals kept() {
    return kept;
  }

  /** How many entries the limit cuts from all their groups. */
  public long overLimit() {
    return ranges.stream().mapToLong(range -> range.totals().entries()).sum() - kept.entries();
  }

  /** A listing without groups has a page even if it is empty. */
  public long pages() {
    long pages =
        firstShares().mapToLong(edge -> edge.pages(listing)).sum()
            + ranges.stream().mapToLong(range -> range.groups().innerPages()).sum();
    return isGrouped() ? pages : Math.max(1, pages);
  }

  public long groups() {
    return isGrouped()
        ? firstShares().count()
            + ranges.stream().mapToLong(range -> range.groups().innerGroups()).sum()
        : 0;
  }

  /** At least one, even if it is empty. */
  public int rangeCount() {
    return ranges.size();
  }

  /** In order. */
  public List<PlannedRange> ranges() {
    return IntStream.range(0, ranges.size()).mapToObj(this::range).toList();
  }

  public PlannedRange range(int number) {
    var slices = new ArrayList<RunSlice>();
    for (int run = 0; run < runs.size(); run++) {
      RunPosition to =
          number + 1 < ranges.size()
              ? ranges.get(number + 1).starts().get(run)
              : runs.get(run).end();
      slices.add(new RunSlice(runs.get(run), ranges.get(number).starts().get(run), to));
    }
    return new PlannedRange(listing, slices, ranges.get(number).groups());
  }

  /** What only planning needed. A Redis on the same machine can take their memory. */
  public List<TempFile> spentFiles() {
    return spentFiles;
  }

  /** What is spent once every page is written. The directory stays readable without them. */
  public List<TempFile> runFiles() {
    return runs.stream().flatMap(Run::files).toList();
  }

  /** About this many bytes of items, in sorted stretches from several places. */
  public Bytes sampleItems(int bytes, TempStore temp) {
    var reads = new ArrayList<TempStore.PendingRead>();
    for (int stretch = 0; stretch < SAMPLED_STRETCHES && !runs.isEmpty(); stretch++) {
      TempFile items = runs.get((int) ((long) stretch * runs.size() / SAMPLED_STRETCHES)).items();
      int length = (int) (Math.min(bytes, items.length()) / SAMPLED_STRETCHES);
      long position = items.length() / SAMPLED_STRETCHES * stretch;
      reads.add(temp.startRead(items.name(), position, length));
    }
    var sample = new Bytes(bytes);
    reads.forEach(read -> read.appendTo(sample));
    return sample;
  }

  /** The groups in order, read as they are asked for; none unless the listing is grouped. */
  public Iterable<GroupTotal> directory(TempStore temp) {
    return () ->
        new Iterator<>() {
          private final Iterator<RangeCount> rangesLeft =
              (isGrouped() ? ranges : List.<RangeCount>of()).iterator();
          private Iterator<GroupShare> shares = Collections.emptyIterator();
          private @Nullable GroupShare ahead;

          @Override
          public boolean hasNext() {
            while (ahead == null && (shares.hasNext() || rangesLeft.hasNext())) {
              if (shares.hasNext()) {
                GroupShare share = shares.next();
                ahead = share.start() == 0 ? share : null;
              } else {
                shares = rangesLeft.next().groups().shares(temp);
              }
            }
            return ahead != null;
          }

          @Override
          public GroupTotal next() {
            GroupShare share = hasNext() ? ahead : null;
            if (share == null) {
              throw new NoSuchElementException();
            }
            ahead = null;
            return new GroupTotal(share.values(), share.kept(listing));
          }
        };
  }

  private boolean isGrouped() {
    return !listing.groupBy().isEmpty();
  }

  /** One share of each group that lies at the edge of a range. */
  private Stream<GroupShare> firstShares() {
    return edgesOf(ranges).filter(edge -> edge.start() == 0);
  }

  private static Stream<GroupShare> edgesOf(List<RangeCount> ranges) {
    return ranges.stream().flatMap(range -> range.groups().edges().stream());
  }
}
