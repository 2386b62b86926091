package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.ContainerInfo;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.Row;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.rows.RowJson;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Date;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a container's rows into entries: JSON objects by column name. For one thread. */
final class RowEntries {
  private final ContainerAddress address;
  private final int[] fractionDigits;
  private final RowJson json;

  RowEntries(ContainerAddress address, ContainerInfo info) {
    this.address = address;
    List<ColumnInfo> columns =
        IntStream.range(0, info.getColumnCount()).mapToObj(info::getColumnInfo).toList();
    fractionDigits = columns.stream().mapToInt(Timestamps::fractionDigits).toArray();
    json = new RowJson(columns.stream().map(ColumnInfo::getName).toList());
  }

  StoredEntry of(Row row) throws GSException {
    int skipped = address.nameInKey() ? 1 : 0;
    var key = new String[skipped + address.keyColumns()];
    if (address.nameInKey()) {
      key[0] = address.name();
    }
    json.begin();
    for (int column = 0; column < fractionDigits.length; column++) {
      Object value = plain(row.getValue(column), fractionDigits[column]);
      json.add(column, value);
      // Key columns are the leading ones, and never NULL.
      if (column < address.keyColumns()) {
        key[skipped + column] = String.valueOf(value);
      }
    }
    return new StoredEntry(List.of(key), json.end().toArray(), null, address.name());
  }

  private static @Nullable Object plain(@Nullable Object value, int fractionDigits)
      throws GSException {
    if (value instanceof Date time) {
      return Timestamps.text(time, fractionDigits);
    }
    if (value instanceof Date[] times) {
      return Stream.of(times).map(time -> Timestamps.text(time, fractionDigits)).toList();
    }
    if (value instanceof byte[] numbers) {
      return IntStream.range(0, numbers.length).map(i -> numbers[i]).toArray();
    }
    return value instanceof Blob blob ? bytesOf(blob) : value;
  }

  private static byte[] bytesOf(Blob blob) throws GSException {
    try {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
    } catch (SQLException e) {
      throw new GSException(e);
    }
  }
}
