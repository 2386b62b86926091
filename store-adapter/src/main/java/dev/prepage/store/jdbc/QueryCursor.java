package dev.prepage.store.jdbc;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.StoreRequest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a query, from connecting to its last row. For one thread, but for {@link #cancel}. */
final class QueryCursor {
  private static final int FIRST_BATCH_ROWS = 8;
  private static final int MOST_BATCH_ROWS = 1_000;
  private static final int BATCH_BYTES = 4 << 20;
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);
  private static final String STATES_OF_A_REFUSED_LOGIN = "28...|08004";

  private final JdbcAddress address;
  private final String sql;
  private @Nullable Connection connection;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;
  private @Nullable ResultSet results;
  private @Nullable ResultRows rows;
  private int batchRows = FIRST_BATCH_ROWS;
  private long rowsRead;
  private boolean ended;

  QueryCursor(JdbcAddress address, String sql) {
    this.address = address;
    this.sql = sql;
  }

  /** Each row as JSON. Empty at the end. */
  List<byte[]> nextBatch() throws SQLException {
    if (results == null || rows == null) {
      results = start();
      rows = new ResultRows(results, address.dialect());
    }
    var batch = new ArrayList<byte[]>();
    int widest = 1;
    while (batch.size() < batchRows && !ended) {
      if (results.next()) {
        byte[] json = rows.current();
        widest = Math.max(widest, json.length);
        batch.add(json);
        rowsRead++;
      } else {
        ended = true;
      }
    }
    if (ended) {
      close();
    } else {
      // A driver holds a whole fetch in memory, so wide rows come few at a time.
      batchRows =
          Math.max(1, Math.min(Math.min(2 * batchRows, MOST_BATCH_ROWS), BATCH_BYTES / widest));
      results.setFetchSize(batchRows);
    }
    return batch;
  }

  private ResultSet start() throws SQLException {
    SqlDialect dialect = address.dialect();
    connection = address.connect();
    if (dialect != SqlDialect.OTHER && connection.getNetworkTimeout() == 0) {
      connection.setNetworkTimeout(Runnable::run, (int) LONGEST_SILENCE.toMillis());
    }
    dialect.beginSnapshot(connection);
    Statement statement = connection.createStatement();
    statement.setFetchSize(batchRows);
    running = statement;
    if (cancelled) {
      throw new SQLException("cancelled");
    }
    return statement.executeQuery(sql);
  }

  /** Tells the database to stop working on the query, unless it has ended. */
  void cancel() {
    cancelled = true;
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      // Closing the connection ends the query too, only later.
    }
  }

  void close() {
    running = null;
    try (Connection open = connection) {
      connection = null;
      if (open != null) {
        open.rollback();
      }
    } catch (SQLException e) {
      // A database rolls back what a lost connection leaves.
    }
  }

  PrepageException explain(Throwable failure) {
    if (failure instanceof PrepageException known) {
      return known;
    } else if (failure instanceof Error error) {
      throw error;
    }
    String cause = String.valueOf(failure.getMessage()).strip().replaceAll("\\s*\n\\s*", "; ");
    if (failure instanceof SQLException refusal
        && String.valueOf(refusal.getSQLState()).matches(STATES_OF_A_REFUSED_LOGIN)) {
      cause = cause.replaceFirst("\\.$", "");
      cause += ". Name the user in the URL, and the password in " + StoreRequest.PASSWORD_VARIABLE;
    }
    String what =
        connection == null
            ? "cannot connect to " + address
            : "the query on "
                + address
                + " failed"
                + (rowsRead == 0 ? "" : " after " + rowsRead + " rows");
    return PrepageException.failed(what + ": " + cause, failure);
  }
}
