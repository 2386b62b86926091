package dev.prepage.reader;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.Ordering;
import java.io.IOException;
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

  /** The key's parts: one, several if it is composite, none in a listing without keys. */
  public List<String> key() {
    JsonSpan key = item.member("key");
    if (key.isArray()) {
      return key.elements().stream().map(JsonSpan::asText).toList();
    }
    return key.isNull() ? List.of() : List.of(key.asText());
  }

  /** An ISO 8601 instant, a number's digits or a text; empty if the entry has no sort value. */
  public Optional<String> sort() {
    JsonSpan sort = item.member("sort");
    return sort.isNull() ? Optional.empty() : Optional.of(sort.asText());
  }

  /** The value's JSON exactly as it is stored: {@code 600.00} stays {@code 600.00}. */
  public String json() {
    return item.member("value").toString();
  }

  /**
   * The value as an instance of a class; see {@link PageReader.Builder#mapper}. As in Jackson, a
   * value that is the JSON {@code null} gives null.
   *
   * @throws PrepageException if the value does not fit the class
   */
  public <T> T value(Class<T> type) {
    JsonSpan value = item.member("value");
    try {
      return binder.bind(value.page(), value.start(), value.length(), type);
    } catch (IOException e) {
      throw new PrepageException(
          PrepageException.Kind.USAGE,
          "the value of the entry with key %s does not fit %s: %s"
              .formatted(item.member("key"), type.getName(), e.getMessage()),
          e);
    }
  }

  /** The entry as it stands in its page: {@code {"key":...,"sort":...,"value":...}}. */
  @Override
  public String toString() {
    return item.toString();
  }

  JsonSpan span() {
    return item;
  }

  Entry withoutItsPage() {
    return new Entry(item.copy(), binder);
  }

  byte[] orderKey(Ordering ordering) {
    return ordering.keyOf(item.page(), item.start(), item.length());
  }
}
