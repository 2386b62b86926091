package dev.prepage.model.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneNamesTest {
  private static final List<String> PATTERNS =
      List.of("EEE, dd MMM yyyy HH:mm:ss zzz", "EEE MMM dd HH:mm:ss zzz yyyy");

  private final Moment time = new Moment();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sat, 27 Jun 2020 10:00:00 BST | Europe/London   | 2020-06-27T09:00:00Z
          Sat, 27 Jun 2020 10:00:00 bst | Europe/London   | 2020-06-27T09:00:00Z
          Sat, 27 Jun 2020 08:30:00 GMT | Europe/London   | 2020-06-27T08:30:00Z
          Mon, 01 Jun 1970 08:30:00 GMT | Europe/London   | 1970-06-01T08:30:00Z
          Sun Nov 07 01:45:00 EDT 2021  | UTC             | 2021-11-07T05:45:00Z
          Sun Nov 07 01:15:00 EST 2021  | UTC             | 2021-11-07T06:15:00Z
          Thu Jul 01 12:00:00 CET 2021  | Europe/Paris    | 2021-07-01T11:00:00Z
          Wed, 06 Feb 2019 21:00:00 CST | Asia/Shanghai   | 2019-02-06T13:00:00Z
          Wed, 06 Feb 2019 21:00:00 CST | UTC             | 2019-02-07T03:00:00Z
          Wed Feb 06 21:00:00 CST 2019  | America/Chicago | 2019-02-07T03:00:00Z
          Thu Jul 01 12:00:00 CDT 2021  | Asia/Shanghai   | 2021-07-01T17:00:00Z
          Thu Jul 01 12:00:00 CDT 2021  | America/Havana  | 2021-07-01T16:00:00Z
          Thu Jul 01 12:00:00 IST 2021  | Asia/Kolkata    | 2021-07-01T06:30:00Z
          Thu Jul 01 12:00:00 IST 2021  | Europe/Dublin   | 2021-07-01T11:00:00Z
          Thu Jul 01 12:00:00 KST 2021  | Asia/Seoul      | 2021-07-01T03:00:00Z
          Thu Jul 01 12:00:00 MSK 2021  | Europe/Moscow   | 2021-07-01T09:00:00Z
          Mon Jul 01 12:00:00 MSK 2013  | Europe/Moscow   | 2013-07-01T08:00:00Z
          """)
  void aNameMeansOneThingWithOrWithoutAPattern(String text, ZoneId zone, Instant expected) {
    for (List<String> formats : List.of(PATTERNS, List.<String>of())) {
      assertThat(new TimeReader(formats, zone).read(text, time)).isEqualTo(TimeForm.WITH_OFFSET);
      assertThat(time.toInstant()).as("with %s", formats).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "KST, UTC",
    "MSK, +03:00",
    "BST, Europe/Paris",
    "CST, UTC",
    "IDT, Asia/Kolkata",
    "XYZ, UTC"
  })
  void anyOtherNameIsRefused(String name, ZoneId zone) {
    for (List<String> formats : List.of(PATTERNS, List.<String>of())) {
      TimeReader reader = new TimeReader(formats, zone);

      assertThat(reader.read("Thu Jul 01 12:00:00 " + name + " 2021", time))
          .isEqualTo(TimeForm.UNKNOWN_ZONE);
      assertThat(reader.unknownZone()).isEqualTo(name);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          dd/MM/yyyy HH:mm[ z]     | 07/11/2021 01:15 EST                   | 2021-11-07T06:15:00Z
          dd/MM/yyyy HH:mm[ z]     | 07/11/2021 01:15                       | 2021-11-07T00:15:00Z
          z dd/MM/yyyy HH:mm       | PST 01/07/2021 12:00                   | 2021-07-01T20:00:00Z
          dd/MM/yyyy HH:mm z       | 01/07/2021 12:00 GMT+03:00             | 2021-07-01T09:00:00Z
          dd/MM/yyyy HH:mm z       | 01/07/2021 12:00 Asia/Tokyo            | 2021-07-01T03:00:00Z
          dd/MM/yyyy HH:mm Z z     | 01/07/2021 12:00 +0800 CST             | 2021-07-01T04:00:00Z
          dd/MM/yyyy HH:mm zzzz    | 07/11/2021 01:15 Eastern Standard Time | 2021-11-07T06:15:00Z
          dd/MM/yyyy HH:mm zzzz    | 07/11/2021 01:45 Eastern Daylight Time | 2021-11-07T05:45:00Z
          dd/MM/yyyy HH:mm zzzz    | 01/07/2021 12:00 China Standard Time   | 2021-07-01T04:00:00Z
          dd/MM/yyyy HH:mm'Z'      | 01/07/2021 12:00Z                      | 2021-07-01T12:00:00Z
          dd.MM.yyyy HH:mm 'Uhr'   | 01.07.2021 12:00 Uhr                   | 2021-07-01T10:00:00Z
          """)
  void findsTheNameWhereverAPatternHasIt(String pattern, String text, Instant expected) {
    TimeReader reader = new TimeReader(List.of(pattern), ZoneId.of("Europe/Berlin"));

    assertThat(reader.read(text, time).isTime()).isTrue();
    assertThat(time.toInstant()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/London",
        "America/St_Johns",
        "Australia/Adelaide",
        "Asia/Jerusalem",
        "Pacific/Auckland"
      })
  void readsEveryHourOfAYearAsAZonePrintsIt(ZoneId zone) {
    DateTimeFormatter printer = DateTimeFormatter.ofPattern(PATTERNS.get(1), Locale.US);
    TimeReader reader = new TimeReader(List.of(), zone);
    for (int hour = 0; hour < 366 * 24; hour++) {
      Instant instant = Instant.parse("2021-01-01T00:00:00Z").plusSeconds(hour * 3600L);
      String text = printer.format(instant.atZone(zone));

      assertThat(reader.read(text, time)).as(text).isEqualTo(TimeForm.WITH_OFFSET);
      assertThat(time.toInstant()).as(text).isEqualTo(instant);
    }
  }
}
