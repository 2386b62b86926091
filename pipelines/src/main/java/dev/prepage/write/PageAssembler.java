package dev.prepage.write;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.PageDocument;
import dev.prepage.plan.ranges.PageWalk;
import dev.prepage.runs.Ints;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.RunCursor;
import dev.prepage.runs.Workspace;
import java.util.List;

/** Puts together the pages of one range, one after another. */
public final class PageAssembler {
  private final Listing listing;
  private final String generation;
  private final PageWalk walk;
  private final Bytes page = new Bytes(16 << 10);
  private final Ints keyStarts = new Ints();
  private final Ints keyLengths = new Ints();
  private final RowTotals rows = new RowTotals();
  private boolean owesEmptyPage;

  public PageAssembler(TargetRange target, Workspace workspace) {
    generation = target.meta().generation();
    listing = target.range().listing();
    walk = PageWalk.ofRowsAndItems(target.range(), workspace);
    owesEmptyPage = target.owesEmptyPage();
  }

  /** Assembles the next page, if there is one. */
  public boolean next() {
    if (owesEmptyPage) {
      owesEmptyPage = false;
      assemble(0);
      return true;
    }
    if (!walk.nextPage()) {
      return false;
    }
    assemble(walk.entries());
    return true;
  }

  public Bytes page() {
    return page;
  }

  long number() {
    return walk.pageNumber();
  }

  List<String> group() {
    return walk.group();
  }

  int entries() {
    return keyStarts.size();
  }

  /** Appends the index's row for one of the page's entries, and returns its key's hash. */
  long appendIndexRow(int entry, Bytes to) {
    return IndexDocument.appendRow(
        to,
        page.array(),
        keyStarts.get(entry),
        keyLengths.get(entry),
        walk.offset() + 1 + entry,
        group());
  }

  /** Totals over all the pages so far. */
  RowTotals rows() {
    return rows;
  }

  private void assemble(int entries) {
    keyStarts.clear();
    keyLengths.clear();
    PageDocument.appendHead(
        page.clear(),
        listing.name(),
        generation,
        group(),
        number(),
        listing.pageSize(),
        walk.groupTotal());
    for (int i = 0; i < entries; i++) {
      RunCursor row = walk.row(i);
      if (page.length() + row.itemLength() > Limits.PAGE_BYTES / 4) {
        makeRoomForLargePage(row.itemLength());
      }
      if (i > 0) {
        page.appendByte(',');
      }
      keyStarts.add(Item.keyStart(page.length()));
      keyLengths.add(row.keyTextLength());
      row.appendItem(page);
      row.addTo(rows);
    }
    page.append(PageDocument.TAIL);
  }

  /** In one step, since a buffer that kept doubling could end at twice the limit. */
  private void makeRoomForLargePage(int nextItemBytes) {
    if (page.length() + nextItemBytes > Limits.PAGE_BYTES) {
      throw tooLarge(walk);
    }
    page.reserve(Limits.PAGE_BYTES + ",".length() + PageDocument.TAIL.length());
  }

  static PrepageException tooLarge(PageWalk walk) {
    return PrepageException.refused(
        "page %s%s is over the limit of %s MiB; use a smaller --page-size, or --fields"
            .formatted(
                walk.pageNumber(),
                walk.group().isEmpty() ? "" : " of group " + walk.group(),
                Limits.PAGE_BYTES >> 20));
  }
}
