package dev.prepage.plan.ranges;

import dev.prepage.model.listing.Listing;
import dev.prepage.runs.RunCursor;
import dev.prepage.runs.RunMerge;
import dev.prepage.runs.Workspace;
import dev.prepage.temp.TempStore;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages whose first entry is in one range. The last of them may read on into the next
 * range, so every page has exactly one walk that sees it whole.
 */
public final class PageWalk {
  private final Listing listing;
  private final int pageSize;
  private final Iterator<GroupShare> shares;
  private final Supplier<RunMerge> openMerge;
  private GroupShare share = new GroupShare(new byte[0], 0, 0, 0);
  private List<String> group = List.of();
  private long pageStart;
  private long rowsBeforeShare;
  private long rowsPassed;

  /** Opened late, because a range that is wholly past the limit needs none. */
  private @Nullable RunMerge merge;

  /** A walk whose rows cannot give their items. */
  public static PageWalk ofRows(PlannedRange range, Workspace workspace) {
    return new PageWalk(
        range, workspace.temp(), () -> RunMerge.ofRows(workspace, range.slices, new byte[0]));
  }

  public static PageWalk ofRowsAndItems(PlannedRange range, Workspace workspace) {
    return new PageWalk(
        range, workspace.temp(), () -> RunMerge.ofRowsAndItems(workspace, range.slices));
  }

  private PageWalk(PlannedRange range, TempStore temp, Supplier<RunMerge> openMerge) {
    this.openMerge = openMerge;
    listing = range.listing;
    pageSize = listing.pageSize();
    shares = range.groups.shares(temp);
  }

  public boolean nextPage() {
    pageStart += pageSize;
    while (pageStart >= Math.min(share.start() + share.count(), groupTotal())) {
      if (!shares.hasNext()) {
        return false;
      }
      rowsBeforeShare += share.count();
      share = shares.next();
      group = share.values();
      pageStart = (share.start() + pageSize - 1) / pageSize * pageSize;
    }
    return true;
  }

  public List<String> group() {
    return group;
  }

  public long groupTotal() {
    return share.kept(listing);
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
      merge = openMerge.get();
    }
    long wanted = rowsBeforeShare + pageStart - share.start() + index;
    for (; rowsPassed < wanted; rowsPassed++) {
      merge.advance();
    }
    return merge.first();
  }
}
