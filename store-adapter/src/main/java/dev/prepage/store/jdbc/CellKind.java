package dev.prepage.store.jdbc;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;

import dev.prepage.store.rows.RowJson;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to read a column without loss. Most cells are taken as the database's own text, since the
 * types of {@code java.sql} pass through the machine's zone and the Julian calendar.
 */
enum CellKind {
  TEXT,
  NUMBER,
  TRUTH,
  JSON,
  BYTES,
  ARRAY,
  TIME_AS_TEXT,
  LOCAL_TIME,
  TIME_IN_UTC,
  TIME_WITH_OFFSET;

  private static final String ZERO_DATE = "0000-00-00";
  private static final int ELEMENT_COLUMN = 2;

  static CellKind of(ResultSetMetaData columns, int column, SqlDialect dialect)
      throws SQLException {
    String name = String.valueOf(columns.getColumnTypeName(column)).toLowerCase(Locale.ROOT);
    if (name.equals("json") || name.equals("jsonb")) {
      return JSON;
    }
    return switch (columns.getColumnType(column)) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> NUMBER;
      case Types.DECIMAL, Types.NUMERIC, Types.REAL, Types.FLOAT, Types.DOUBLE -> NUMBER;
      case Types.BOOLEAN -> TRUTH;
      case Types.BIT -> columns.getPrecision(column) > 1 ? TEXT : TRUTH;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          name.equals("uuid") ? TEXT : BYTES;
      case Types.ARRAY -> ARRAY;
      case Types.DATE -> TIME_AS_TEXT;
      case Types.TIMESTAMP_WITH_TIMEZONE -> TIME_WITH_OFFSET;
      case Types.TIMESTAMP -> ofTimestamp(name, dialect);
      default -> TEXT;
    };
  }

  /** MariaDB's driver makes its text in the machine's zone, which lacks an hour each spring. */
  private static CellKind ofTimestamp(String name, SqlDialect dialect) {
    if (dialect == SqlDialect.MARIADB) {
      return name.equals("timestamp") ? TIME_IN_UTC : LOCAL_TIME;
    }
    return TIME_AS_TEXT;
  }

  /** The cell as {@link RowJson} takes it. */
  @Nullable Object read(ResultSet row, int column) throws SQLException {
    return switch (this) {
      case BYTES -> row.getBytes(column);
      case ARRAY -> elements(row.getArray(column));
      case TIME_WITH_OFFSET -> instant(row.getObject(column, OffsetDateTime.class));
      case LOCAL_TIME, TIME_IN_UTC -> {
        LocalDateTime time = row.getObject(column, LocalDateTime.class);
        yield time == null
            ? null
            : this == TIME_IN_UTC
                ? time.toInstant(ZoneOffset.UTC)
                : ISO_LOCAL_DATE_TIME.format(time);
      }
      default -> {
        String text = row.getString(column);
        yield text == null ? null : fromText(text);
      }
    };
  }

  private @Nullable Object fromText(String text) {
    return switch (this) {
      case NUMBER -> number(text);
      case TRUTH -> truth(text);
      case JSON -> new RowJson.Json(text);
      case TIME_AS_TEXT -> text.startsWith(ZERO_DATE) ? null : isoTime(text);
      default -> text;
    };
  }

  /** PostgreSQL ends an instant with "+00", as its session is in UTC. */
  private static String isoTime(String text) {
    if (text.endsWith(" BC")) {
      return text;
    }
    String iso = text.replace(' ', 'T');
    return iso.endsWith("+00") ? iso.substring(0, iso.length() - "+00".length()) + "Z" : iso;
  }

  /** NaN, the infinities and amounts of money stay text. */
  private static Object number(String text) {
    try {
      var exact = new BigDecimal(text);
      // Written out, a float such as 1e300 would take hundreds of digits.
      return text.indexOf('e') < 0 && text.indexOf('E') < 0
          ? exact
          : new RowJson.Json(exact.toString());
    } catch (NumberFormatException e) {
      return text;
    }
  }

  /** MariaDB's BOOLEAN is a small integer, which may hold more than 0 and 1. */
  private static Object truth(String text) {
    return switch (text) {
      case "t", "true", "TRUE", "1", "b'1'" -> true;
      case "f", "false", "FALSE", "0", "b'0'", "b''" -> false;
      default -> number(text);
    };
  }

  private static @Nullable Object instant(@Nullable OffsetDateTime time) {
    return time == null ? null : time.toInstant();
  }

  private static @Nullable Object elements(@Nullable Array array) throws SQLException {
    if (array == null) {
      return null;
    }
    if (array.getBaseType() == Types.VARCHAR) {
      return array.getArray(); // A result set for each cell would double the time of a read.
    }
    var elements = new ArrayList<@Nullable Object>();
    try (ResultSet rows = array.getResultSet()) {
      CellKind kind = of(rows.getMetaData(), ELEMENT_COLUMN, SqlDialect.OTHER);
      while (rows.next()) {
        elements.add(kind.read(rows, ELEMENT_COLUMN));
      }
    }
    return elements;
  }
}
