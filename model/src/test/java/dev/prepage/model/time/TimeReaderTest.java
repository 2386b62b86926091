package dev.prepage.model.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeReaderTest {
  private final TimeReader reader = new TimeReader(List.of(), UTC);
  private final Moment time = new Moment();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2021-03-04T05:06:07Z",
        "2021-03-04t05:06:07z",
        "2021-03-04 06:06:07+01:00",
        "2021-03-04T06:06:07.000+0100",
        "2021-03-04 05:06:07+00",
        "2021-03-03T21:06:07-08",
        "2021-03-04 05:15:28+00:09:21",
        "20210304T050607Z",
        "20210304T060607+0100",
        "2021-W09-4T05:06:07Z",
        "2021-063T05:06:07Z",
        "+002021-03-04T05:06:07.000Z",
        "2021-03-04T06:06:07+01:00[Europe/Paris]",
        "2021-03-04 05:06:07 UTC",
        "2021-03-04 06:06:07 +0100",
        "2021-03-04 06:06:07.000000 +0100 CET m=+0.000012",
        "2021-03-04 13:06:07 +0800 CST",
        "2021-03-04 08:06:07 +0300 +03",
        "Thu, 04 Mar 2021 05:06:07 GMT",
        "Thu, 4 Mar 2021 00:06:07 EST",
        "3 Mar 2021 23:06:07 CST",
        "Wed, 3 Mar 2021 21:06:07 -0800 (PST)",
        "Thursday, 04-Mar-21 05:06:07 GMT",
        "Thu Mar 4 06:06:07 2021 +0100",
        "Thu Mar 04 05:06:07 +0000 2021",
        "Thu Mar  4 06:06:07 CET 2021",
        "04/Mar/2021:06:06:07 +0100",
        "Thu Mar 04 2021 06:06:07 GMT+0100 (Mitteleuropäische Normalzeit)",
        "Wed Mar 03 2021 21:06:07 GMT-0800",
        "March 4, 2021 at 6:06:07\u202FAM UTC+1",
        "/Date(1614834367000)/",
        "/Date(1614834367000+0100)/"
      })
  void readsWhatProgramsPrint(String text) {
    assertThat(reader.read(text, time)).isEqualTo(TimeForm.WITH_OFFSET);
    assertThat(time.toInstant()).isEqualTo("2021-03-04T05:06:07Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2021-03-04                          | 2021-03-04T00:00:00Z
          2021-03                             | 2021-03-01T00:00:00Z
          2021/03/04 05:06                    | 2021-03-04T05:06:00Z
          2021.3.4                            | 2021-03-04T00:00:00Z
          2021:03:04 05:06:07                 | 2021-03-04T05:06:07Z
          2021-03-04T05                       | 2021-03-04T05:00:00Z
          2021-03-04 05:06:07,123             | 2021-03-04T05:06:07.123Z
          2021-03-04 05:06:07.1234567891      | 2021-03-04T05:06:07.123456789Z
          2021-03-04T24:00:00                 | 2021-03-05T00:00:00Z
          2016-12-31T23:59:60                 | 2016-12-31T23:59:59.999999999Z
          0044-03-15 12:00:00 BC              | -0043-03-15T12:00:00Z
          Mar 4 2021                          | 2021-03-04T00:00:00Z
          Sept. 4th, 2021 5pm                 | 2021-09-04T17:00:00Z
          March 2021                          | 2021-03-01T00:00:00Z
          04-MAR-2021                         | 2021-03-04T00:00:00Z
          2021-Mar-04                         | 2021-03-04T00:00:00Z
          Thu Mar  4 05:06:07 2021            | 2021-03-04T05:06:07Z
          Thursday, March 4, 2021 12:06:07 AM | 2021-03-04T00:06:07Z
          """)
  void readsTimesWithoutAnOffset(String text, Instant expected) {
    assertThat(reader.read(text, time)).isEqualTo(TimeForm.WITHOUT_OFFSET);
    assertThat(time.toInstant()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "03/04/2021",
        "13/04/2021",
        "3/4/2021, 5:06:07 AM",
        "04.03.2021",
        "21-03-04",
        "04-Mar-21",
        "2021-03-04T05:06[Europe/Paris]"
      })
  void guessesNothing(String text) {
    assertThat(reader.read(text, time)).isEqualTo(TimeForm.AMBIGUOUS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2021",
        "2021.03",
        "20210304",
        "1614834367",
        "-5",
        "05:06:07",
        "Mar 4",
        "May",
        "10.0.12.1",
        "2021-02-29",
        "0000-00-00 00:00:00",
        "2021-03-04T25:00:00Z",
        "2021-03-04T05:61:00Z",
        "2021-03-04T05:06:07+19:00",
        "2021-03-04 5",
        "2021-03-04 report",
        "2021-03-04T05:06:07Z-0001",
        "Mar 4 2021 13:00 PM",
        "2021-W54-1",
        "2021-366",
        "/Date()/"
      })
  void takesNothingElseForATime(String text) {
    assertThat(reader.read(text, time)).isEqualTo(TimeForm.NOT_A_TIME);
  }

  @Test
  void printsAndReadsAsJavaTimeDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 50_000; round++) {
      Instant instant = randomInstant(random, round % 10 == 0 ? 900_000 : 9_000);
      Bytes printed = new Bytes(1);
      IsoTimes.append(printed, new Moment().set(instant));
      assertThat(printed).hasToString(instant.toString());
      assertThat(read(instant.toString())).isEqualTo(instant);

      OffsetDateTime shifted =
          instant.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-72, 73)));
      assertThat(read(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(shifted))).isEqualTo(instant);
    }
  }

  @Test
  void theDirectPathTakesADamagedTimeJustWhenJavaDoes() {
    for (int at = 0; at < "2020-02-19T13:46:37.123".length(); at++) {
      for (int other = 0; other < 256; other++) {
        byte[] text = "2020-02-19T13:46:37.123Z".getBytes(UTF_8);
        text[at] = (byte) other;
        boolean taken = IsoTimes.read(text, 0, text.length, time).isTime();
        String spelled = new String(text, UTF_8);

        assertThat(taken ? time.toInstant() : null)
            .as(spelled)
            .isEqualTo(byJava(spelled.replace('t', '?').replace(' ', 'T')));
      }
    }
  }

  private static Instant byJava(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  @Test
  void knowsWhichTextItWouldPrintAgain() {
    for (String start :
        List.of("2021-03-04T05:06:07", "2021-03-04 05:06:07", "0000-01-01T00:00:00")) {
      for (String fraction :
          List.of(
              "",
              ".0",
              ".5",
              ".000",
              ".120",
              ".001",
              ".120000",
              ".000100",
              ".1234567",
              ".123456000",
              ".000000001")) {
        for (String offset : List.of("Z", "+00:00", "")) {
          String text = start + fraction + offset;
          assertThat(reader.read(text, time).isTime()).isTrue();
          boolean same = time.toInstant().toString().equals(text);
          assertThat(reader.wasAsPrinted()).as(text).isEqualTo(same);
        }
      }
    }
  }

  @Test
  void readsWhatOtherFormattersPrint() {
    List<DateTimeFormatter> formatters =
        List.of(
            DateTimeFormatter.RFC_1123_DATE_TIME,
            DateTimeFormatter.ISO_ZONED_DATE_TIME,
            DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss yyyy Z", Locale.US),
            DateTimeFormatter.ofPattern("EEEE, MMMM d, yyyy h:mm:ss a O", Locale.US),
            DateTimeFormatter.ofPattern("YYYY-'W'ww-e'T'HHmmssX", Locale.FRANCE),
            DateTimeFormatter.ofPattern("yyyy-DDD'T'HH:mm:ssXXX", Locale.US));
    List<ZoneId> zones = List.of(ZoneId.of("Asia/Kathmandu"), ZoneId.of("America/St_Johns"), UTC);
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      Instant instant = Instant.ofEpochSecond(random.nextLong(4_000_000_000L));
      String text =
          formatters
              .get(random.nextInt(formatters.size()))
              .format(instant.atZone(zones.get(round % 3)));
      assertThat(read(text)).as(text).isEqualTo(instant);
    }
  }

  @Test
  void usesTheZoneAsJavaTimeDoes() {
    ZoneId zone = ZoneId.of("Europe/Paris");
    TimeReader paris = new TimeReader(List.of(), zone);
    // Every half hour of a year includes the hour that is skipped and the one that is repeated.
    for (var local = LocalDateTime.of(2021, 1, 1, 0, 0);
        local.getYear() == 2021;
        local = local.plusMinutes(30)) {
      assertThat(paris.read(local.toString(), time)).isEqualTo(TimeForm.WITHOUT_OFFSET);
      assertThat(time.toInstant()).isEqualTo(local.atZone(zone).toInstant());
      Bytes day = new Bytes(1);
      paris.appendPeriod(day, time, CalendarUnit.DAY);
      assertThat(day).hasToString(local.toLocalDate().toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dd/MM/yyyy           | 03/04/2021             | 2021-04-03T00:00:00Z
          M/d/yy h:mm a        | 3/4/21 5:06 pm         | 2021-03-04T17:06:00Z
          dd.MM.uuuu HH:mm XXX | 04.03.2021 06:06 +01:00 | 2021-03-04T05:06:00Z
          yyyy-dd-MM           | 2021-03-04             | 2021-04-03T00:00:00Z
          yyyyMMdd             | 20210304               | 2021-03-04T00:00:00Z
          MM/yyyy              | 03/2021                | 2021-03-01T00:00:00Z
          yyyy                 | 2021                   | 2021-01-01T00:00:00Z
          dd/MM/yyyy           | Mar 4 2021             | 2021-03-04T00:00:00Z
          epoch-s              | 1614834367.000000001   | 2021-03-04T05:06:07.000000001Z
          epoch-s              | -0.25                  | 1969-12-31T23:59:59.750Z
          epoch-s              | 1e-999999999           | 1970-01-01T00:00:00Z
          epoch-ms             | 1.614834367123E12      | 2021-03-04T05:06:07.123Z
          epoch-us             | 1614834367123456       | 2021-03-04T05:06:07.123456Z
          epoch-ns             | 1614834367123456789    | 2021-03-04T05:06:07.123456789Z
          """)
  void triesTheGivenFormatFirst(String format, String text, Instant expected) {
    assertThat(new TimeReader(List.of(format), UTC).read(text, time).isTime()).isTrue();
    assertThat(time.toInstant()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "1614834367.5, 2021-03-04T05:06:07.500Z",
    "1614834367000, 2021-03-04T05:06:07Z",
    "1.614834367e18, 2021-03-04T05:06:07Z",
    "100000000, 1973-03-03T09:46:40Z",
    "99999999999, 5138-11-16T09:46:39Z",
    "100000000000, 1973-03-03T09:46:40Z",
    "0, 1970-01-01T00:00:00Z",
    "99999999,",
    "-1614834367,",
    "1614834367000000,"
  })
  void aCountTakesTheUnitThatPutsItIn1973To5138(String count, Instant expected) {
    TimeForm form =
        new TimeReader(List.of("epoch-s", "epoch-ms", "epoch-ns"), UTC).read(count, time);

    assertThat(form == TimeForm.OUT_OF_RANGE ? null : time.toInstant()).isEqualTo(expected);
  }

  @Test
  void namesWeeksAsJavaTimeDoes() {
    for (var day = LocalDate.of(1965, 1, 1); day.getYear() < 2000; day = day.plusDays(1)) {
      Bytes week = new Bytes(1);
      reader.appendPeriod(week, time.set(day.atTime(23, 0).toInstant(UTC)), CalendarUnit.WEEK);
      assertThat(week).hasToString(DateTimeFormatter.ISO_WEEK_DATE.format(day).substring(0, 8));
    }
  }

  @Test
  void noticesValuesThatTheFormatDoesNotFit() {
    TimeReader formatted = new TimeReader(List.of("dd/MM/yyyy", "epoch-s"), UTC);

    assertThat(formatted.read("1614834367000", time)).isEqualTo(TimeForm.OUT_OF_RANGE);
    assertThat(formatted.read("1e999999999", time)).isEqualTo(TimeForm.OUT_OF_RANGE);
    assertThat(formatted.read("30/02/2021", time).isTime()).isFalse();
    assertThat(formatted.read("03/04/2021 05:06", time).isTime()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "epoch",
        "%Y-%m-%d",
        "yyyy-mm-dd",
        "YYYY-MM-dd",
        "yyyy-MM-dd hh:mm",
        "HH:mm",
        "yyyy'"
      })
  void refusesAPatternThatWouldLoseAPartOfTheTime(String pattern) {
    assertThatThrownBy(() -> TimePattern.check(pattern))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining("cannot be used");
  }

  @Test
  void damagedTextNeverFailsAndAgreesWithJavaTimeWhereBothRead() {
    List<String> seeds =
        List.of(
            "2021-03-04T05:06:07.123+01:00",
            "2020-02-29T23:59:59Z",
            "-999999-W01-1T050607",
            "/Date(1614834367000+0100)/",
            "Thu Mar 04 2021 06:06:07 GMT+0100 (CET)",
            "2021-063 05:06:07 +0100 CET m=+0.1",
            "4th Mar 21 5\u202FPM BC",
            "03/04/2021");
    byte[] likely = "0123456789-+:./ TZW(".getBytes(UTF_8);
    TimeReader paris = new TimeReader(List.of("d/M/y", "epoch-ms"), ZoneId.of("Europe/Paris"));
    Random random = new Random(3);
    int compared = 0;
    for (int round = 0; round < 100_000; round++) {
      byte[] text = seeds.get(round % seeds.size()).getBytes(UTF_8);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        text[random.nextInt(text.length)] =
            random.nextInt(5) == 0
                ? (byte) random.nextInt()
                : likely[random.nextInt(likely.length)];
      }
      int end = random.nextInt(4) == 0 ? random.nextInt(text.length) : text.length;
      TimeForm form = paris.read(text, 0, end, time);
      Instant expected =
          round % seeds.size() < 2 ? javaTime(new String(text, 0, end, UTF_8)) : null;
      if (expected != null) {
        assertThat(form).as(new String(text, 0, end, UTF_8)).isEqualTo(TimeForm.WITH_OFFSET);
        assertThat(time.toInstant()).isEqualTo(expected);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(500);
  }

  private static Instant javaTime(String text) {
    try {
      // Java also takes a point with no digits after it, which ISO 8601 does not.
      return text.matches(".*\\.\\D.*") ? null : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private Instant read(String text) {
    assertThat(reader.read(text, time)).as(text).isEqualTo(TimeForm.WITH_OFFSET);
    return time.toInstant();
  }

  private static Instant randomInstant(Random random, long years) {
    int[] steps = {1, 1_000, 1_000_000, 1_000_000_000};
    int step = steps[random.nextInt(steps.length)];
    return Instant.ofEpochSecond(
        random.nextLong(-years * 31_556_952, years * 31_556_952),
        random.nextInt(1_000_000_000) / step * (long) step);
  }
}
