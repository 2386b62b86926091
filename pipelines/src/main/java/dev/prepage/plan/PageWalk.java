package dev.prepage.plan;

import dev.prepage.model.order.OrderKeys;
import dev.prepage.runs.RunCursor;
import dev.prepage.runs.RunMerge;
import dev.prepage.temp.TempFolder;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages whose first entry is in one range. The last of them may read on into the next
 * range, so every page has exactly one walk that sees it whole.
 */
public final class PageWalk {
  private final Plan plan;
  private final TempFolder temp;
  private final Range range;
  private final int pageSize;
  private final Iterator<GroupShare> shares;
  private GroupShare share = new GroupShare(new byte[0], 0, 0, 0);
  private List<String> group = List.of();
  private long pageStart;
  private long rowsBeforeShare;
  private long rowsPassed;

  /** Opened late, because a range that is wholly past the limit needs none. */
  private @Nullable RunMerge merge;

  public PageWalk(Plan plan, int range, TempFolder temp) {
    this.plan = plan;
    this.temp = temp;
    this.range = plan.ranges.get(range);
    pageSize = plan.listing.pageSize();
    shares = this.range.shares(temp);
  }

  public boolean nextPage() {
    pageStart += pageSize;
    while (pageStart >= Math.min(share.start() + share.count(), groupTotal())) {
      if (!shares.hasNext()) {
        return false;
      }
      rowsBeforeShare += share.count();
      share = shares.next();
      group = OrderKeys.parts(share.group(), 0, share.group().length);
      pageStart = (share.start() + pageSize - 1) / pageSize * pageSize;
    }
    return true;
  }

  public List<String> group() {
    return group;
  }

  public long groupTotal() {
    return Plan.keptOf(share, plan.listing);
  }

  public long pageNumber() {
    return pageStart / pageSize + 1;
  }

  /** How many entries of the group come before this page. */
  public long offset() {
    return pageStart;
  }

  public int entries() {
    return (int) Math.min(pageSize, groupTotal() - pageStart);
  }

  /** One of the page's rows, valid until the next call. Rows can be asked for in order only. */
  public RunCursor row(int index) {
    if (merge == null) {
      merge = new RunMerge(temp, plan.runs, range.from());
    }
    long wanted = rowsBeforeShare + pageStart - share.start() + index;
    for (; rowsPassed < wanted; rowsPassed++) {
      merge.advance();
    }
    return merge.first();
  }
}
