package dev.prepage.store.jdbc;

import dev.prepage.model.PrepageException;
import dev.prepage.store.rows.RowJson;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A query's rows as JSON objects, by the labels of its columns. */
final class ResultRows {
  private final ResultSet results;
  private final List<CellKind> kinds = new ArrayList<>();
  private final RowJson json;

  ResultRows(ResultSet results, SqlDialect dialect) throws SQLException {
    this.results = results;
    ResultSetMetaData columns = results.getMetaData();
    var labels = new ArrayList<String>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
      kinds.add(CellKind.of(columns, column, dialect));
    }
    Optional<String> repeated = RowJson.repeatedName(labels);
    if (repeated.isPresent()) {
      throw PrepageException.usage(
          "--query gives two columns named \"" + repeated.get() + "\": rename one with AS");
    }
    json = new RowJson(labels);
  }

  byte[] current() throws SQLException {
    json.begin();
    for (int i = 0; i < kinds.size(); i++) {
      json.add(i, kinds.get(i).read(results, i + 1));
    }
    return json.end().toArray();
  }
}
