package dev.prepage.model.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import java.util.List;

/** The text around a page's entries. */
public final class PageDocument {
  public static final String TAIL = "]}";

  private static final byte[] LISTING = "{\"listing\":".getBytes(UTF_8);
  private static final byte[] GENERATION = ",\"generation\":".getBytes(UTF_8);
  private static final byte[] GROUP = ",\"group\":".getBytes(UTF_8);
  private static final byte[] PAGE = ",\"page\":".getBytes(UTF_8);
  private static final byte[] PAGE_SIZE = ",\"pageSize\":".getBytes(UTF_8);
  private static final byte[] TOTAL_PAGES = ",\"totalPages\":".getBytes(UTF_8);
  private static final byte[] TOTAL_ENTRIES = ",\"totalEntries\":".getBytes(UTF_8);
  private static final byte[] ENTRIES = ",\"entries\":[".getBytes(UTF_8);

  private PageDocument() {}

  /**
   * Appends all that comes before the first entry.
   *
   * @param group empty unless the listing is grouped
   */
  public static void appendHead(
      Bytes to,
      String listing,
      String generation,
      List<String> group,
      long page,
      int pageSize,
      long totalEntries) {
    JsonText.appendQuoted(to.append(LISTING), listing);
    JsonText.appendQuoted(to.append(GENERATION), generation);
    if (!group.isEmpty()) {
      JsonText.appendArray(to.append(GROUP), group);
    }
    to.append(PAGE).appendDigits(page);
    to.append(PAGE_SIZE).appendDigits(pageSize);
    to.append(TOTAL_PAGES).appendDigits(StoredMeta.pagesFor(totalEntries, pageSize));
    to.append(TOTAL_ENTRIES).appendDigits(totalEntries).append(ENTRIES);
  }
}
