package dev.prepage.store.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.Window;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a table's dialect from its first rows. Where they allow two readings, it asks. */
final class DialectFinder {
  private static final int HEAD_BYTES = 64 << 10;
  private static final int ROWS_SAMPLED = 30;
  private static final Pattern STATED_SEPARATOR = Pattern.compile("\"?sep=([^\"\r\n])\"?\\R");
  private static final Pattern JSON = Pattern.compile("[\\s\\[]*+\\{\\s*\"");
  private static final Pattern NULL_CELL = Pattern.compile("(?m)(^|\t)\\\\N(\t|$)");

  /** The first rows that are not blank, as one dialect reads them. */
  private record FirstRows(Dialect dialect, List<CsvRecord> rows) {
    int width(int row) {
      return row < rows.size() ? Header.filledWidth(rows.get(row)) : 0;
    }

    /** Only the second cell counts, as a quote after a space was not taken for one. */
    boolean isSpaced() {
      return rows.size() > 1
          && rows.stream()
              .allMatch(
                  row ->
                      row.getFieldCount() > 1
                          && (row.getField(1).isEmpty() || row.getField(1).startsWith(" ")))
          && rows.get(0).getFields().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    }

    /** Whether this row has several names, and most rows below it have a cell for each. */
    boolean hasHeaderAt(int row) {
      if (width(row) < 2) {
        return false;
      }
      var header = new Header(rows.get(row));
      List<CsvRecord> below = rows.subList(row + 1, rows.size());
      return header.namedCount() > 1
          && 2 * below.stream().filter(each -> header.misfit(each) == null).count() >= below.size();
    }
  }

  private final String name;
  private final CsvFormat given;
  private final String head;

  DialectFinder(String name, CsvFormat given, Window window) {
    this.name = name;
    this.given = given;
    int from = window.hasByteOrderMark(0) ? Window.BYTE_ORDER_MARK_BYTES : 0;
    head = new String(window.bytes(), from, Math.min(window.length(), HEAD_BYTES) - from, UTF_8);
  }

  /** Whether a line could be taken for the header. */
  static boolean isRow(String line) {
    return !line.matches("[\\s,;|\"\ufeff]*(sep=.\"?)?");
  }

  Dialect find() {
    if (JSON.matcher(head).lookingAt()) {
      throw PrepageException.refused(name + " is JSON and not a table: give --format json");
    }
    List<FirstRows> samples = candidates().stream().map(this::sample).toList();
    List<FirstRows> fitting = samples.stream().filter(sample -> sample.hasHeaderAt(0)).toList();
    if (fitting.size() > 1 && fitting.get(1).dialect().separator() != '|') {
      throw PrepageException.refused(
          "%s can be split at %s or at %s: choose one with --separator"
              .formatted(name, shown(fitting.get(0)), shown(fitting.get(1))));
    }
    if (!fitting.isEmpty()) {
      return fitting.get(0).dialect();
    }
    if (given.headerLine() == null) {
      samples.forEach(this::refuseTitle);
    }
    // A table of one column, or one whose rows will each be named as ragged.
    return samples.stream()
        .reduce((best, next) -> next.width(0) > best.width(0) ? next : best)
        .orElseThrow()
        .dialect();
  }

  private List<Dialect> candidates() {
    Matcher stated = STATED_SEPARATOR.matcher(head);
    boolean isStated = stated.lookingAt();
    int linesAbove = Objects.requireNonNullElse(given.headerLine(), isStated ? 2 : 1) - 1;
    Stream<Character> separators =
        Optional.ofNullable(given.separator())
            .or(() -> isStated ? Optional.of(stated.group(1).charAt(0)) : Optional.empty())
            .map(Stream::of)
            .orElseGet(this::likelySeparators);
    return separators
        .map(
            each ->
                new Dialect(
                    each, linesAbove, each == '\t' && NULL_CELL.matcher(head).find(), false))
        .toList();
  }

  /** A tab is so rare within text that a TSV file which has any needs no other reading. */
  private Stream<Character> likelySeparators() {
    char usual = given.usualSeparator();
    return usual == '\t' && head.indexOf('\t') >= 0
        ? Stream.of(usual)
        : Stream.of(usual, ',', ';', '\t', '|')
            .distinct()
            .filter(each -> each == usual || head.indexOf(each) >= 0);
  }

  private FirstRows sample(Dialect dialect) {
    var rows = new ArrayList<CsvRecord>();
    try {
      dialect.open(new StringReader(head)).stream()
          .filter(row -> Header.filledWidth(row) > 0)
          .limit(ROWS_SAMPLED)
          .forEach(rows::add);
    } catch (CsvParseException e) {
      // Quotes do not pair up in this dialect. If it is the right one, the read will say where.
    }
    var sample = new FirstRows(dialect, rows);
    return !dialect.spaced() && sample.isSpaced() ? sample(dialect.asSpaced()) : sample;
  }

  private void refuseTitle(FirstRows sample) {
    for (int row = 1; row < sample.rows().size() - 1; row++) {
      if (sample.width(row) > sample.width(0) && sample.hasHeaderAt(row)) {
        long first = sample.rows().get(0).getStartingLineNumber();
        long line = sample.rows().get(row).getStartingLineNumber();
        throw PrepageException.refused(
            ("%s:%s has fewer names than the rows below have cells: if it is a title, give"
                    + " --header-line %s; if it is the header, name each column")
                .formatted(name, first, line));
      }
    }
  }

  private static String shown(FirstRows sample) {
    char separator = sample.dialect().separator();
    return separator == '\t' ? "tabs" : "'" + separator + "'";
  }
}
