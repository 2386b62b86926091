package dev.prepage.store.griddb;

import static com.toshiba.mwcloud.gs.GSType.BLOB;
import static com.toshiba.mwcloud.gs.GSType.BOOL;
import static com.toshiba.mwcloud.gs.GSType.BOOL_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.BYTE;
import static com.toshiba.mwcloud.gs.GSType.BYTE_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.DOUBLE;
import static com.toshiba.mwcloud.gs.GSType.DOUBLE_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.FLOAT;
import static com.toshiba.mwcloud.gs.GSType.FLOAT_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.GEOMETRY;
import static com.toshiba.mwcloud.gs.GSType.INTEGER;
import static com.toshiba.mwcloud.gs.GSType.INTEGER_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.LONG;
import static com.toshiba.mwcloud.gs.GSType.LONG_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.SHORT;
import static com.toshiba.mwcloud.gs.GSType.SHORT_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.STRING;
import static com.toshiba.mwcloud.gs.GSType.STRING_ARRAY;
import static com.toshiba.mwcloud.gs.GSType.TIMESTAMP;
import static com.toshiba.mwcloud.gs.GSType.TIMESTAMP_ARRAY;
import static dev.prepage.store.griddb.TestGridDb.column;
import static dev.prepage.store.griddb.TestGridDb.time;
import static dev.prepage.store.source.CollectingSink.readAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GSType;
import com.toshiba.mwcloud.gs.Geometry;
import com.toshiba.mwcloud.gs.TimeUnit;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Source;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridDbRowsTest {
  private static final Date NOON = Date.from(Instant.parse("2026-03-04T12:00:00Z"));

  @AutoClose private final TestGridDb grid = new TestGridDb();

  static Stream<Arguments> forms() throws SQLException {
    return Stream.of(
        form(STRING, "a\"b\\c\n😀", "\"a\\\"b\\\\c\\n😀\""),
        form(BOOL, true, "true"),
        form(BYTE, (byte) -128, "-128"),
        form(SHORT, (short) 32767, "32767"),
        form(INTEGER, Integer.MIN_VALUE, "-2147483648"),
        form(LONG, Long.MIN_VALUE, "-9223372036854775808"),
        form(FLOAT, 0.1f, "0.1"),
        form(FLOAT, Float.NEGATIVE_INFINITY, "\"-Infinity\""),
        form(DOUBLE, Double.valueOf("2e23"), "2.0E23"),
        form(DOUBLE, -0.0, "-0.0"),
        form(DOUBLE, Double.NaN, "\"NaN\""),
        form(DOUBLE, Double.POSITIVE_INFINITY, "\"Infinity\""),
        form(TIMESTAMP, NOON, "\"2026-03-04T12:00:00.000Z\""),
        arguments(
            time("v", TimeUnit.MICROSECOND),
            precise("2026-03-04T12:00:00.000120Z"),
            "\"2026-03-04T12:00:00.000120Z\""),
        arguments(
            time("v", TimeUnit.NANOSECOND),
            precise("2026-03-04T12:00:00.123456789Z"),
            "\"2026-03-04T12:00:00.123456789Z\""),
        form(GEOMETRY, Geometry.valueOf("POINT(1 2.5)"), "\"POINT(1 2.5)\""),
        form(BLOB, new SerialBlob(new byte[] {0, -1, 2, 3}), "\"AP8CAw==\""),
        form(BLOB, new SerialBlob(new byte[0]), "\"\""),
        form(STRING_ARRAY, new String[] {"a", ""}, "[\"a\",\"\"]"),
        form(STRING_ARRAY, new String[0], "[]"),
        form(BOOL_ARRAY, new boolean[] {true, false}, "[true,false]"),
        form(BYTE_ARRAY, new byte[] {1, -1}, "[1,-1]"),
        form(SHORT_ARRAY, new short[] {2}, "[2]"),
        form(INTEGER_ARRAY, new int[] {3, 4}, "[3,4]"),
        form(LONG_ARRAY, new long[] {Long.MAX_VALUE}, "[9223372036854775807]"),
        form(FLOAT_ARRAY, new float[] {0.1f, Float.NaN}, "[0.1,\"NaN\"]"),
        form(DOUBLE_ARRAY, new double[] {1e-7}, "[1.0E-7]"),
        form(TIMESTAMP_ARRAY, new Date[] {NOON}, "[\"2026-03-04T12:00:00.000Z\"]"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("forms")
  void everyTypeHasItsFormAndCanBeNull(ColumnInfo column, Object value, String json)
      throws GSException {
    String name = grid.collection(1, column("id", INTEGER), column);
    grid.put(name, 1, value);
    grid.put(name, 2, null);

    assertThat(readAll(grid.source(name)).values())
        .containsExactlyInAnyOrder("{\"id\":1,\"v\":" + json + "}", "{\"id\":2,\"v\":null}");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 6, 9})
  void writesTimesAsJavaTimeDoes(int digits) {
    var expected = new DateTimeFormatterBuilder().appendInstant(digits).toFormatter(Locale.ROOT);
    var random = new Random(digits);
    for (int i = 0; i < 5_000; i++) {
      var time =
          Instant.ofEpochSecond(random.nextLong(300_000_000_000L), random.nextInt(1_000_000_000));
      assertThat(Timestamps.text(Timestamp.from(time), digits)).isEqualTo(expected.format(time));
    }
  }

  @Test
  void aPutReplacesTheRowWithItsWholeKey() throws GSException {
    String calls =
        grid.collection(
            2, column("name", STRING), column("phone", STRING), column("minutes", INTEGER));
    grid.put(calls, "John", "123-555-7890", 10);
    grid.put(calls, "John", "123-555-4567", 5);
    grid.put(calls, "John", "123-555-7890", 15);

    CollectingSink read = readAll(grid.source(calls));

    assertThat(grid.source(calls).traits()).isEqualTo(new EntryTraits(2, false, true, null));
    assertThat(read.entries)
        .extracting(StoredEntry::key)
        .containsExactly(List.of("John", "123-555-7890"), List.of("John", "123-555-4567"));
    assertThat(read.values().get(0))
        .isEqualTo("{\"name\":\"John\",\"phone\":\"123-555-7890\",\"minutes\":15}");
  }

  @Test
  void aKeyPartIsTheTextOfItsValue() throws GSException {
    String name =
        grid.collection(
            4,
            column("s", STRING),
            column("i", INTEGER),
            column("l", LONG),
            time("t", TimeUnit.NANOSECOND));
    grid.put(name, "a\"b", -1, 1L << 40, precise("2026-03-04T12:00:00.000000010Z"));

    assertThat(readAll(grid.source(name)).entries)
        .extracting(StoredEntry::key)
        .containsExactly(List.of("a\"b", "-1", "1099511627776", "2026-03-04T12:00:00.000000010Z"));
  }

  @Test
  void identicalRowsWithoutAKeyAllStay() throws GSException {
    String first = grid.collection(0, column("n", INTEGER));
    String second = grid.collection(0, column("n", INTEGER));
    for (String name : List.of(first, first, second)) {
      grid.put(name, 7);
    }
    Source source = grid.source(first, second);

    assertThat(source.traits().keyParts()).isZero();
    assertThat(readAll(source).entries).hasSize(3).allMatch(entry -> entry.key().isEmpty());
  }

  @Test
  void equalKeysInSeveralTimeSeriesAreDifferentEntries() throws GSException {
    String first = grid.timeSeries(column("at", TIMESTAMP), column("v", DOUBLE));
    String second = grid.timeSeries(column("at", TIMESTAMP), column("other", STRING));
    grid.put(first, NOON, 1.5);
    grid.put(second, NOON, "x");
    Source source = grid.source(first, second);

    List<StoredEntry> entries = readAll(source).entries;

    assertThat(source.traits()).isEqualTo(new EntryTraits(2, false, true, "at"));
    assertThat(source.scan().partitions()).hasSize(2);
    assertThat(entries).extracting(StoredEntry::container).containsExactly(first, second);
    assertThat(entries)
        .extracting(StoredEntry::key)
        .containsExactly(
            List.of(first, "2026-03-04T12:00:00.000Z"),
            List.of(second, "2026-03-04T12:00:00.000Z"));
  }

  @Test
  void onlyATimeColumnThatAllShareIsTheDefaultSort() throws GSException {
    String dotted = grid.timeSeries(column("seen.at", TIMESTAMP));
    String plain = grid.timeSeries(column("at", TIMESTAMP));
    String collection = grid.collection(1, column("at", TIMESTAMP));

    assertThat(grid.source(dotted).traits().defaultSort()).isEqualTo("/seen.at");
    assertThat(grid.source(dotted, plain).traits().defaultSort()).isNull();
    assertThat(grid.source(plain, collection).traits().defaultSort()).isNull();
  }

  @Test
  void aContainerNamedTwiceIsReadOnceUnderItsStoredName() throws GSException {
    String name = grid.collection(1, column("id", STRING));
    grid.put(name, "a");

    List<StoredEntry> entries = readAll(grid.source(name.toUpperCase(Locale.ROOT), name)).entries;

    assertThat(entries).extracting(StoredEntry::key).containsExactly(List.of("a"));
    assertThat(entries.get(0).container()).isEqualTo(name);
  }

  @Test
  void refusesContainersWhoseKeysDifferInLength() throws GSException {
    Source source =
        grid.source(
            grid.collection(1, column("a", STRING)),
            grid.collection(2, column("a", STRING), column("b", STRING)));

    assertThatThrownBy(source::traits).hasMessageContaining("row keys of 1 and 2 columns");
  }

  private static Arguments form(GSType type, Object value, String json) {
    return arguments(column("v", type), value, json);
  }

  private static Timestamp precise(String time) {
    return Timestamp.from(Instant.parse(time));
  }
}
