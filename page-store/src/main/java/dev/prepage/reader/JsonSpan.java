package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Where one JSON value lies in a stored page, so that it is never decoded and written again. */
@SuppressWarnings("ArrayRecordComponent") // A view of the page, never compared.
record JsonSpan(byte[] page, int start, int end) {
  JsonSpan {
    if (start >= end || end > page.length) {
      throw damaged();
    }
  }

  static JsonSpan of(byte[] page) {
    return new JsonSpan(page, 0, page.length);
  }

  static PrepageException damaged() {
    return PrepageException.failed(
        "a page in Redis is not as its build wrote it: check that nothing else writes under this"
            + " prefix, then drop the listing and build it again");
  }

  int length() {
    return end - start;
  }

  boolean isNull() {
    return page[start] == 'n';
  }

  boolean isArray() {
    return page[start] == '[';
  }

  /** Reads no further than the member, so a page's totals cost next to nothing. */
  JsonSpan member(String name) {
    for (JsonCursor members = open(); members.next(); ) {
      if (members.isNamed(name)) {
        return at(members);
      }
    }
    throw damaged();
  }

  List<JsonSpan> elements() {
    var elements = new ArrayList<JsonSpan>();
    for (JsonCursor cursor = open(); cursor.next(); ) {
      elements.add(at(cursor));
    }
    return elements;
  }

  long asLong() {
    try {
      return Long.parseLong(toString());
    } catch (NumberFormatException e) {
      throw damaged();
    }
  }

  /** A string's content, or any other value as it is written. */
  String asText() {
    if (page[start] != '"') {
      return toString();
    }
    var text = new Bytes(length());
    JsonText.appendUnescaped(text, page, start + 1, end - 1);
    return text.toString();
  }

  /** A copy that does not keep the rest of the page in memory. */
  JsonSpan copy() {
    return of(Arrays.copyOfRange(page, start, end));
  }

  void appendTo(Bytes out) {
    out.append(page, start, length());
  }

  @Override
  public String toString() {
    return new String(page, start, length(), UTF_8);
  }

  private JsonCursor open() {
    return new JsonCursor().open(page, start, end);
  }

  private JsonSpan at(JsonCursor cursor) {
    return new JsonSpan(page, cursor.start(), cursor.end());
  }
}
