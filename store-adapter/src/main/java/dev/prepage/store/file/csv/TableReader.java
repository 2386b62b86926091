package dev.prepage.store.file.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.rows.RowJson;
import dev.prepage.store.source.RecordSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives each row of a table as an object of texts, named by the header. */
final class TableReader implements RecordReader {
  private static final String NOT_UTF_8 =
      "the row is not UTF-8: save the file as UTF-8 (in Excel, as \"CSV UTF-8\")";

  private record Columns(Header header, RowJson json) {}

  private final String name;
  private final Dialect dialect;
  private final Window window;
  private final WindowText text;
  private final long firstPosition;
  private @Nullable Iterator<CsvRecord> rows;
  private @Nullable Columns columns;

  TableReader(String name, Dialect dialect, Window window) {
    this.name = name;
    this.dialect = dialect;
    this.window = window;
    text = new WindowText(window);
    firstPosition = window.start();
  }

  @Override
  public boolean readBatch(RecordSink sink) throws IOException {
    for (long until = window.end(); window.end() == until; ) {
      CsvRecord row = nextRow();
      if (row == null) {
        return false;
      }
      if (text.exhausted()) {
        throw refusal(
            row, "a quote is never closed, so the file is truncated or has a stray quote");
      }
      if (Header.filledWidth(row) == 0) {
        continue;
      }
      if (columns == null) {
        columns = columnsOf(row);
      } else if (!columns.header().isRepeatedBy(row)) {
        give(row, columns, sink);
      }
    }
    return true;
  }

  private @Nullable CsvRecord nextRow() throws IOException {
    try {
      if (rows == null) {
        rows = dialect.open(text).iterator();
      }
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      throw PrepageException.refused(name + explain(e));
    }
  }

  private Columns columnsOf(CsvRecord row) {
    var header = new Header(row);
    List<String> named = header.names().stream().filter(each -> !each.isEmpty()).toList();
    if (named.stream().anyMatch(TableReader::isNotUtf8)) {
      throw refusal(row, NOT_UTF_8);
    }
    Optional<String> repeated = RowJson.repeatedName(named);
    if (repeated.isPresent()) {
      throw refusal(
          row,
          "two columns are named %s: rename one, or give --header-line if this is not the header"
              .formatted(JsonText.excerpt(repeated.get())));
    }
    return new Columns(header, new RowJson(header.names()));
  }

  private void give(CsvRecord row, Columns columns, RecordSink sink) {
    long position = firstPosition + row.getStartingLineNumber();
    String misfit = columns.header().misfit(row);
    if (misfit != null) {
      sink.unreadable(position, misfit);
      return;
    }
    List<String> names = columns.header().names();
    RowJson json = columns.json();
    json.begin();
    for (int column = 0; column < names.size(); column++) {
      String cell = dialect.textOf(row.getField(column));
      if (isNotUtf8(cell)) {
        sink.unreadable(position, NOT_UTF_8);
        return;
      }
      if (!names.get(column).isEmpty() || !cell.isBlank()) {
        json.add(column, cell);
      }
    }
    Bytes entry = json.end();
    sink.record(entry.array(), 0, entry.length(), position);
  }

  private PrepageException refusal(CsvRecord row, String cause) {
    return PrepageException.refused(name + ":" + row.getStartingLineNumber() + ": " + cause);
  }

  /** The library has the line and the cause only in its messages. */
  private String explain(CsvParseException failure) {
    Throwable cause = failure.getCause();
    if (rows == null || cause == null) {
      return " ends before the line that --header-line names";
    }
    String line = String.valueOf(failure.getMessage()).replaceAll("\\D", "");
    String place = ":" + (line.isEmpty() ? "1" : line) + ": ";
    String reason = String.valueOf(cause.getMessage());
    if (reason.contains("closing quote")) {
      return place
          + "text follows a closing quote: write a quote inside a cell twice, or check --separator";
    }
    return reason.contains(" fields")
        ? place + "the row has more than the limit of 16,384 cells"
        : place + "a quote is never closed, or " + Limits.ENTRY_TOO_LARGE;
  }

  private static boolean isNotUtf8(String cell) {
    return cell.indexOf(WindowText.NOT_UTF_8) >= 0;
  }
}
