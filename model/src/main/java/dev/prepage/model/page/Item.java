package dev.prepage.model.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry as it stands in a page: {@code {"key":...,"sort":...,"value":...}}. Only this class
 * knows that layout. An instance is a view of stored bytes, and never walks through the value.
 *
 * <p>A key of several parts is an array, and so are the sort values of several fields.
 */
public final class Item {
  private static final byte[] KEY = "{\"key\":".getBytes(UTF_8);
  private static final byte[] SORT = ",\"sort\":".getBytes(UTF_8);
  private static final byte[] VALUE = ",\"value\":".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /**
   * A key's part or a sort value.
   *
   * @param text a string's content, or a number or a boolean as it is written; null for null
   */
  public record Scalar(@Nullable String text, boolean quoted) {}

  private final byte[] bytes;
  private final int start;
  private final int keyEnd;
  private final int sortEnd;
  private final int end;

  /** Throws a {@link PrepageException} if the bytes from start to end are not an item. */
  public Item(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    JsonCursor members = new JsonCursor().open(bytes, start, end);
    keyEnd = endOf(members, "key");
    sortEnd = endOf(members, "sort");
    if (valueStart() >= valueEnd()) {
      throw damaged();
    }
  }

  /** Where the key's JSON text begins, in the item that starts at an offset. */
  public static int keyStart(int start) {
    return start + KEY.length;
  }

  /** The JSON text that a key has in its item. */
  public static Bytes keyText(List<String> parts) {
    Bytes text = new Bytes(64);
    for (int i = 0; i < parts.size(); i++) {
      JsonText.appendQuoted(beforeElement(text, i, parts.size()), parts.get(i));
    }
    return afterElements(text, parts.size());
  }

  /** The key's parts; none in a listing without keys. */
  public List<String> key() {
    List<String> parts = new ArrayList<>(1);
    for (Scalar part : scalars(start + KEY.length, keyEnd)) {
      if (part.text() != null) {
        parts.add(part.text());
      }
    }
    return List.copyOf(parts);
  }

  /** One value for each sort field. */
  public List<Scalar> sortValues() {
    return scalars(keyEnd + SORT.length, sortEnd);
  }

  public int valueStart() {
    return sortEnd + VALUE.length;
  }

  public int valueEnd() {
    return end - 1;
  }

  public static PrepageException damaged() {
    return PrepageException.failed(
        "a page in Redis is not as its build wrote it: check that nothing else writes under this"
            + " prefix, then drop the listing and build it again");
  }

  private static int endOf(JsonCursor members, String name) {
    if (!members.next() || !members.isNamed(name) || members.start() >= members.end()) {
      throw damaged();
    }
    return members.end();
  }

  private List<Scalar> scalars(int from, int to) {
    if (bytes[from] != '[') {
      return List.of(scalar(from, to));
    }
    List<Scalar> scalars = new ArrayList<>();
    for (JsonCursor element = new JsonCursor().open(bytes, from, to); element.next(); ) {
      scalars.add(scalar(element.start(), element.end()));
    }
    return scalars;
  }

  private Scalar scalar(int from, int to) {
    if (bytes[from] != '"') {
      return new Scalar(
          bytes[from] == 'n' ? null : new String(bytes, from, to - from, UTF_8), false);
    }
    Bytes text = new Bytes(to - from);
    JsonText.appendUnescaped(text, bytes, from + 1, to - 1);
    return new Scalar(text.toString(), true);
  }

  private static Bytes beforeElement(Bytes to, int index, int count) {
    return count == 1 ? to : to.appendByte(index == 0 ? '[' : ',');
  }

  private static Bytes afterElements(Bytes to, int count) {
    return count == 1 ? to : count == 0 ? to.append(NULL) : to.appendByte(']');
  }

  /**
   * Writes items into one buffer. Call the methods in the order in which they stand here; each that
   * returns the buffer expects one JSON value to be appended to it.
   */
  public static final class Writer {
    private final Bytes item;
    private final int keyParts;
    private final int sortFields;
    private int keyLength;
    private int valueStart;

    public Writer(Bytes item, int keyParts, int sortFields) {
      this.item = item;
      this.keyParts = keyParts;
      this.sortFields = sortFields;
    }

    public void begin() {
      item.clear().append(KEY);
    }

    public Bytes keyPart(int index) {
      return beforeElement(item, index, keyParts);
    }

    public Bytes sortValue(int index) {
      if (index == 0) {
        keyLength = afterElements(item, keyParts).length() - KEY.length;
        item.append(SORT);
      }
      return beforeElement(item, index, sortFields);
    }

    public void noSortValue(int index) {
      sortValue(index).append(NULL);
    }

    public Bytes value() {
      valueStart = afterElements(item, sortFields).append(VALUE).length();
      return item;
    }

    /** Of the key's JSON text in the latest item. */
    public int keyLength() {
      return keyLength;
    }

    /** Ends the item, and returns where its value starts. */
    public int end() {
      item.appendByte('}');
      return valueStart;
    }
  }
}
