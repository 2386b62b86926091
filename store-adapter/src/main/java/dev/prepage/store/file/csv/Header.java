package dev.prepage.store.file.csv;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names of a table's columns. A spreadsheet also saves columns that have no name and no values.
 * Only the first column may have values without a name, as the row numbers of a data frame do.
 */
final class Header {
  private static final Pattern PADDING =
      Pattern.compile("^[\\h\\v\ufeff]+|(?<![\\h\\v])[\\h\\v]+$");

  private final List<String> names;
  private final int width;
  private final boolean hasGaps;
  private final long line;

  Header(CsvRecord row) {
    width = filledWidth(row);
    names = row.getFields().subList(0, width).stream().map(Header::trimmed).toList();
    hasGaps = names.contains("");
    line = row.getStartingLineNumber();
  }

  /** How many cells a row has, without the blank ones at its end. */
  static int filledWidth(CsvRecord row) {
    int width = row.getFieldCount();
    while (width > 0 && row.getField(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Empty for a column without a name. */
  List<String> names() {
    return names;
  }

  long namedCount() {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  /** Why a row does not fit, or null. */
  @Nullable String misfit(CsvRecord row) {
    int count = row.getFieldCount();
    if (count < width) {
      return ragged(count, "it is cut off, or a cell has a line break without quotes");
    }
    if (count > width && filledWidth(row) > width) {
      return ragged(count, "name each column, and quote a cell that holds the separator");
    }
    for (int column = 1; hasGaps && column < width; column++) {
      if (names.get(column).isEmpty() && !row.getField(column).isBlank()) {
        return "column %s has a value, but no name on line %s: name it, or give --header-line"
            .formatted(column + 1, line);
      }
    }
    return null;
  }

  /** Whether a row is the header again, as where files were joined. */
  boolean isRepeatedBy(CsvRecord row) {
    if (width < 2 || row.getFieldCount() < width) {
      return false;
    }
    for (int column = width - 1; column > 0; column--) {
      if (!row.getField(column).strip().equals(names.get(column))) {
        return false;
      }
    }
    // After a byte order mark, quotes are taken for text.
    return trimmed(row.getField(0)).replace("\"", "").equals(names.get(0));
  }

  private String ragged(int count, String advice) {
    return "the row has %s %s, but the header on line %s has %s: %s"
        .formatted(count, count == 1 ? "cell" : "cells", line, width, advice);
  }

  private static String trimmed(String name) {
    return PADDING.matcher(name).replaceAll("");
  }
}
