package dev.prepage.reader;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.Item;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One entry of a page. Immutable. It is a view of its page's bytes, and keeps them in memory. */
public final class Entry {
  private final JsonSpan item;
  private final Binder binder;

  Entry(JsonSpan item, Binder binder) {
    this.item = item;
    this.binder = binder;
  }

  static List<Entry> listOf(List<JsonSpan> items, Binder binder) {
    var entries = new Entry[items.size()];
    Arrays.setAll(entries, index -> new Entry(items.get(index), binder));
    return List.of(entries);
  }

  /** The key's parts: one, several if it is composite, none in a listing without keys. */
  public List<String> key() {
    return layout().key();
  }

  /**
   * The value of the first sort field: an ISO 8601 instant, a number's digits, {@code true}, {@code
   * false} or a text; empty if the entry has none.
   */
  public Optional<String> sort() {
    return sortValues().get(0);
  }

  /** The same for each sort field. */
  public List<Optional<String>> sortValues() {
    return layout().sortValues().stream().map(value -> Optional.ofNullable(value.text())).toList();
  }

  /** The value's JSON exactly as it is stored: {@code 600.00} stays {@code 600.00}. */
  public String json() {
    return valueSpan().toString();
  }

  /**
   * The value as an instance of a class; see {@link PageReader.Builder#mapper}. As in Jackson, a
   * value that is the JSON {@code null} gives null.
   *
   * @throws PrepageException if the value does not fit the class
   */
  public <T> T value(Class<T> type) {
    JsonSpan value = valueSpan();
    try {
      return binder.bind(value.bytes(), value.start(), value.length(), type);
    } catch (IOException | RuntimeException e) {
      throw new PrepageException(
          PrepageException.Kind.USAGE,
          "the value of the entry with key %s does not fit %s: %s"
              .formatted(Item.keyText(key()), type.getName(), e.getMessage()),
          e);
    }
  }

  /** The entry as it stands in its page: {@code {"key":...,"sort":...,"value":...}}. */
  @Override
  public String toString() {
    return item.toString();
  }

  private Item layout() {
    return new Item(item.bytes(), item.start(), item.end());
  }

  private JsonSpan valueSpan() {
    Item layout = layout();
    return new JsonSpan(item.bytes(), layout.valueStart(), layout.valueEnd());
  }

  JsonSpan span() {
    return item;
  }
}
