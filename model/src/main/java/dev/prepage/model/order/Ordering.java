package dev.prepage.model.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.Decimal;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.page.Item;
import dev.prepage.model.time.Moment;
import dev.prepage.model.time.RelativeTime;
import dev.prepage.model.time.TimeReader;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * A generation's order. It works out the order key of a stored item, which equals the one that the
 * build gave it. Order keys compare as unsigned bytes, and ascend through the pages whatever the
 * directions of the fields. None is the start of another.
 *
 * @param fields at least one; later ones break ties
 * @param zone in which a time without an offset is read
 */
public record Ordering(List<SortField> fields, ZoneId zone) implements Serializable {
  public Ordering {
    fields = List.copyOf(fields);
  }

  /** An order by one field. */
  public static Ordering by(String field, SortKind kind, Order order, ZoneId zone) {
    return new Ordering(List.of(new SortField(field, kind, order)), zone);
  }

  /** The order key of the item at an offset. */
  public byte[] keyOf(byte[] bytes, int itemOffset, int itemLength) {
    Item item = new Item(bytes, itemOffset, itemOffset + itemLength);
    List<Item.Scalar> values = item.sortValues();
    if (values.size() != fields.size()) {
      throw Item.damaged();
    }
    Bytes entryKey = new Bytes(64).append(OrderKeys.ofParts(item.key()));
    Bytes key = new Bytes(64);
    OrderKeyWriter writer = new OrderKeyWriter(key);
    for (int i = 0; i < values.size(); i++) {
      SortField field = fields.get(i);
      String text = values.get(i).text();
      if (field.kind() == SortKind.KEY) {
        writer.compositeKey(entryKey, field.order());
      } else if (text == null) {
        writer.absent();
      } else {
        // Only a string needs the field to tell its kind.
        SortKind kind = values.get(i).quoted() ? field.assumedKind() : kindShownBy(text);
        if (!write(writer, text, kind, field.order())) {
          throw Item.damaged();
        }
      }
    }
    writer.end(entryKey, bytes, itemOffset, item.valueStart(), itemOffset + itemLength);
    return key.toArray();
  }

  /**
   * A key that is greater than those of all entries that stand before this value of the first
   * field, and no greater than any other. A value of the wrong kind is a usage error.
   */
  public byte[] boundOf(String value) {
    SortField first = fields.get(0);
    SortKind kind = first.kind() == null ? kindShownBy(value.strip()) : first.kind();
    String text =
        kind != SortKind.TIME
            ? value
            : RelativeTime.parse(value, Instant.now()).map(Instant::toString).orElse(value);
    Bytes key = new Bytes(64);
    if (!write(
        new OrderKeyWriter(key), kind.isTextual() ? text : text.strip(), kind, first.order())) {
      String wanted =
          kind == SortKind.TIME
              ? "a time such as 2021-03-04 or 2021-03-04T05:06:07Z"
              : kind == SortKind.BOOLEAN ? "true or false" : "a number";
      throw PrepageException.usage(
          "this listing's order needs " + wanted + ", not " + JsonText.excerpt(value));
    }
    return key.toArray();
  }

  /** Equal for two generations if an order key of one has its meaning in the other. */
  public String signature() {
    StringBuilder text = new StringBuilder();
    for (SortField field : fields) {
      // A field such as pinned has no known kind in a generation where no entry has it.
      SortKind kind = field.kind() == SortKind.BOOLEAN ? SortKind.TIME : field.assumedKind();
      text.append(field.name()).append(kind).append(field.order());
    }
    return text.toString();
  }

  /** Whether it has several fields or a kind that a reader of format 1 does not know. */
  public boolean needsFormat2() {
    SortKind kind = fields.get(0).kind();
    return fields.size() > 1 || kind == SortKind.NATURAL || kind == SortKind.BOOLEAN;
  }

  private static SortKind kindShownBy(String text) {
    if (text.equals("true") || text.equals("false")) {
      return SortKind.BOOLEAN;
    }
    byte[] utf8 = text.getBytes(UTF_8);
    return new Decimal().read(utf8, 0, utf8.length) ? SortKind.NUMBER : SortKind.TIME;
  }

  private boolean write(OrderKeyWriter key, String value, SortKind kind, Order order) {
    byte[] text = value.getBytes(UTF_8);
    switch (kind) {
      case TIME -> {
        Moment time = new Moment();
        if (!new TimeReader(List.of(), zone).read(text, 0, text.length, time).isTime()) {
          return false;
        }
        key.time(time, order);
      }
      case NUMBER -> {
        Decimal number = new Decimal();
        if (!number.read(text, 0, text.length)) {
          return false;
        }
        key.number(number, order);
      }
      case BOOLEAN -> {
        if (!value.equals("true") && !value.equals("false")) {
          return false;
        }
        key.bool(value.equals("true"), order);
      }
      case NATURAL -> key.natural(text, 0, text.length, order);
      case TEXT, KEY -> key.text(text, 0, text.length, order);
    }
    return true;
  }
}
