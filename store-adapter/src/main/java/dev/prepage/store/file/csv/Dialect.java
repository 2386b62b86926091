package dev.prepage.store.file.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.prepage.model.Limits;
import java.io.Reader;

/**
 * How one table is written.
 *
 * @param linesAbove how many lines to pass before looking for the header
 * @param escaped whether it is the text format of {@code COPY}, which has backslashes for quotes
 * @param spaced whether a space follows each separator, as people type it
 */
record Dialect(char separator, int linesAbove, boolean escaped, boolean spaced) {
  /** What {@code COPY} writes for NULL. */
  static final String NULL = "\\N";

  private static final char NO_QUOTE = '\uffff';
  private static final String ESCAPE_LETTERS = "bfnrtv";
  private static final String ESCAPED = "\b\f\n\r\t\u000b";

  Dialect asSpaced() {
    return new Dialect(separator, linesAbove, escaped, true);
  }

  CsvReader<CsvRecord> open(Reader text) {
    CsvReader<CsvRecord> rows =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(escaped ? NO_QUOTE : '"')
            .trimWhitespacesAroundQuotes(spaced)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .maxBufferSize(Limits.ENTRY_BYTES)
            .ofCsvRecord(text);
    rows.skipLines(linesAbove);
    return rows;
  }

  /** The text that a cell stands for. */
  String textOf(String cell) {
    if (separator == '\t' && cell.equals(NULL)) {
      return "";
    }
    if (spaced) {
      return cell.stripLeading();
    }
    return escaped && cell.indexOf('\\') >= 0 ? unescape(cell) : cell;
  }

  private static String unescape(String cell) {
    var text = new StringBuilder();
    for (int i = 0; i < cell.length(); i++) {
      char next = cell.charAt(i);
      if (next == '\\' && i + 1 < cell.length()) {
        int letter = ESCAPE_LETTERS.indexOf(cell.charAt(++i));
        next = letter < 0 ? cell.charAt(i) : ESCAPED.charAt(letter);
      }
      text.append(next);
    }
    return text.toString();
  }
}
