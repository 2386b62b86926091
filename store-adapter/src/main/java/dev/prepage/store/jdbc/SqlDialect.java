package dev.prepage.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** What a kind of database needs to be told for a read that is read-only, streamed and in UTC. */
enum SqlDialect {
  POSTGRESQL,
  MARIADB,
  OTHER;

  static SqlDialect of(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return POSTGRESQL;
    }
    return url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:") ? MARIADB : OTHER;
  }

  /** The URL's own parameters override these. */
  Map<String, String> driverDefaults() {
    return switch (this) {
      case POSTGRESQL -> Map.of("ApplicationName", "prepage", "loginTimeout", "20");
      case MARIADB ->
          Map.of(
              "sslMode", "allow",
              "connectionTimeZone", "UTC",
              "useCursorFetch", "true",
              "yearIsDateType", "false");
      case OTHER -> Map.of();
    };
  }

  /** The transaction is never committed, which is all that can be done for any database. */
  void beginSnapshot(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      for (String setting : sessionSettings()) {
        statement.execute(setting);
      }
    }
  }

  private List<String> sessionSettings() {
    return switch (this) {
      // Only for the transaction, since a pooler may hand the session on.
      case POSTGRESQL ->
          List.of(
              "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
              "SET LOCAL TIME ZONE 'UTC'");
      case MARIADB ->
          List.of(
              "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
              "SET time_zone = '+00:00'");
      case OTHER -> List.of();
    };
  }
}
