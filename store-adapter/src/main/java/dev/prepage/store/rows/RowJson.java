package dev.prepage.store.rows;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table's rows as JSON objects, by column name, into one reused buffer. For one thread.
 *
 * <p>Call {@link #begin}, {@link #add} for each cell that the object should have, and {@link #end}.
 */
public final class RowJson {
  /** A cell that is JSON already, and is copied as it is. The build checks it with the entry. */
  public record Json(String text) {}

  private static final int LONGEST_INTEGER = String.valueOf(Long.MIN_VALUE).length();

  private final byte[][] labels;
  private final Bytes json = new Bytes();

  public RowJson(List<String> columnNames) {
    labels = new byte[columnNames.size()][];
    for (int i = 0; i < labels.length; i++) {
      JsonText.appendQuoted(json.clear(), columnNames.get(i));
      labels[i] = json.appendByte(':').toArray();
    }
  }

  /** A name that two columns share, of which an object could keep only one. */
  public static Optional<String> repeatedName(List<String> columnNames) {
    var seen = new HashSet<String>();
    return columnNames.stream().filter(name -> !seen.add(name)).findFirst();
  }

  public void begin() {
    json.clear().appendByte('{');
  }

  /**
   * Adds a cell. Numbers keep all their digits, and those that JSON lacks become text, as in "NaN".
   * Bytes become Base64, and arrays and lists become arrays. Anything else, such as a UUID or a
   * time of {@code java.time}, becomes its text.
   */
  public void add(int column, @Nullable Object value) {
    if (json.length() > 1) {
      json.appendByte(',');
    }
    json.append(labels[column]);
    append(value);
  }

  /** The object, which is valid until the next row begins. */
  public Bytes end() {
    return json.appendByte('}');
  }

  private void append(@Nullable Object value) {
    if (value instanceof String text) {
      JsonText.appendQuoted(json, text);
    } else if (value instanceof Number number) {
      appendNumber(number);
    } else if (value == null || value instanceof Boolean) {
      json.append(String.valueOf(value));
    } else if (value instanceof Json raw) {
      json.append(raw.text());
    } else if (value instanceof byte[] bytes) {
      json.appendByte('"').append(Base64.getEncoder().encode(bytes)).appendByte('"');
    } else if (value instanceof List<?> list) {
      appendArray(list.toArray());
    } else if (value.getClass().isArray()) {
      appendArray(value);
    } else {
      JsonText.appendQuoted(json, value.toString());
    }
  }

  private void appendNumber(Number number) {
    if (number instanceof Double real) {
      // Unlike the JDK's, Jackson's shortest digits are the same on every version of Java.
      appendReal(NumberOutput.toString(real.doubleValue(), true), Double.isFinite(real));
    } else if (number instanceof Float real) {
      appendReal(NumberOutput.toString(real.floatValue(), true), Float.isFinite(real));
    } else if (number instanceof BigDecimal decimal) {
      json.append(decimal.toPlainString());
    } else if (number instanceof BigInteger) {
      json.append(number.toString());
    } else {
      int start = json.extend(LONGEST_INTEGER);
      json.truncate(NumberOutput.outputLong(number.longValue(), json.array(), start));
    }
  }

  private void appendReal(String text, boolean finite) {
    if (finite) {
      json.append(text);
    } else {
      JsonText.appendQuoted(json, text);
    }
  }

  private void appendArray(Object array) {
    json.appendByte('[');
    for (int i = 0; i < Array.getLength(array); i++) {
      if (i > 0) {
        json.appendByte(',');
      }
      append(Array.get(array, i));
    }
    json.appendByte(']');
  }
}
