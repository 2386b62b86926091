package dev.prepage.store.layout;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.PageDocument;
import dev.prepage.model.page.StoredMeta;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page's document. It is walked only when its totals or its items are asked for. Thread-safe. */
public final class StoredPage {
  public static final Fetcher.Decoder<StoredPage> DECODER = StoredPage::new;

  /** What stands before the entries. The last field is where their bracket opens. */
  private record Head(long number, int pageSize, long totalEntries, int end) {}

  private final byte[] document;
  private volatile @Nullable Head knownHead;

  /** Where each of the first items starts, and where one more would. */
  private volatile int @Nullable [] knownStarts;

  private StoredPage(byte[] document) {
    this.document = document;
  }

  /** The document that a plain build would have stored for these items. */
  public static StoredPage assemble(
      StoredMeta meta, List<String> group, long number, Rows<JsonSpan> rows) {
    List<JsonSpan> items = rows.list();
    var out = new Bytes();
    PageDocument.appendHead(
        out, meta.listing(), meta.generation(), group, number, meta.pageSize(), rows.total());
    var head = new Head(number, meta.pageSize(), rows.total(), out.length() - 1);
    int[] starts = new int[items.size() + 1];
    starts[0] = out.length();
    for (int i = 0; i < items.size(); i++) {
      starts[i + 1] = starts[i] + items.get(i).length() + 1;
    }
    out.reserve(starts[items.size()] + (items.isEmpty() ? 2 : 1));
    for (int i = 0; i < items.size(); i++) {
      items.get(i).appendTo(i == 0 ? out : out.appendByte(','));
    }
    out.append(PageDocument.TAIL);
    var page = new StoredPage(out.length() == out.array().length ? out.array() : out.toArray());
    page.knownHead = head;
    page.knownStarts = starts;
    return page;
  }

  /** The bytes themselves, which the caller must not change. */
  public byte[] document() {
    return document;
  }

  public int pageSize() {
    return head().pageSize();
  }

  /** The entries of the whole listing, or of the group. */
  public long totalEntries() {
    return head().totalEntries();
  }

  /** How many entries come before this page. */
  public long offset() {
    return (head().number() - 1) * pageSize();
  }

  /** Its {@code subList} walks the document no further than it must. */
  public List<JsonSpan> items() {
    long count = Math.min(pageSize(), totalEntries() - offset());
    if (count < 0 || count > document.length) {
      throw Item.damaged();
    }
    return new Items((int) count, 0, (int) count);
  }

  private final class Items extends AbstractList<JsonSpan> {
    private final int onPage;
    private final int from;
    private final int to;

    Items(int onPage, int from, int to) {
      this.onPage = onPage;
      this.from = from;
      this.to = to;
    }

    @Override
    public JsonSpan get(int index) {
      int item = from + Objects.checkIndex(index, size());
      int[] starts = knownStarts;
      if (starts == null || starts.length <= to) {
        starts = findItems(to, onPage);
        knownStarts = starts;
      }
      return new JsonSpan(document, starts[item], starts[item + 1] - 1);
    }

    @Override
    public List<JsonSpan> subList(int first, int end) {
      Objects.checkFromToIndex(first, end, size());
      return new Items(onPage, from + first, from + end);
    }

    @Override
    public int size() {
      return to - from;
    }
  }

  private int[] findItems(int count, int onPage) {
    int[] starts = new int[count + 1];
    starts[0] = head().end() + 1;
    JsonCursor items = new JsonCursor().open(document, head().end(), document.length - 1);
    for (int i = 1; i <= count; i++) {
      if (!items.next() || items.end() >= document.length - 1) {
        throw Item.damaged();
      }
      starts[i] = items.end() + 1;
    }
    if ((count == onPage && items.next()) || document[document.length - 2] != ']') {
      throw Item.damaged();
    }
    return starts;
  }

  private Head head() {
    Head head = knownHead;
    if (head == null) {
      head = readHead();
      knownHead = head;
    }
    return head;
  }

  private Head readHead() {
    if (document.length == 0) {
      throw Item.damaged();
    }
    JsonCursor members = new JsonCursor().open(document, 0, document.length);
    long number = number(members, "page");
    int pageSize = (int) number(members, "pageSize");
    long totalEntries = number(members, "totalEntries");
    int bracket = members.end() + ",\"entries\":".length();
    if (pageSize < 1 || bracket + 2 >= document.length || document[bracket] != '[') {
      throw Item.damaged();
    }
    return new Head(number, pageSize, totalEntries, bracket);
  }

  private long number(JsonCursor members, String name) {
    while (members.next()) {
      if (members.isNamed(name)) {
        long number = 0;
        for (int at = members.start(); at < members.end(); at++) {
          int digit = document[at] - '0';
          if (digit < 0 || digit > 9) {
            throw Item.damaged();
          }
          number = number * 10 + digit;
        }
        return number;
      }
    }
    throw Item.damaged();
  }
}
