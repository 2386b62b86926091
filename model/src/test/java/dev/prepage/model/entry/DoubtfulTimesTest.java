package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.SortKind;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times that would be misread are refused with their cause, whatever the listing uses them for. */
class DoubtfulTimesTest {
  private static final List<Supplier<Listing.Builder>> USES =
      List.of(
          () -> sortedBy("at"),
          () -> sortedBy("n:number,at:time"),
          () -> sortedBy("n:number").key("n").latestBy("at"),
          () -> sortedBy("n:number").where("at>2001-01-01"),
          () -> sortedBy("n:number").groupBy("at:week"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                             | '2021-03-04 05:06:07 KST'          | zone name KST       | --zone
          yyyy/MM/dd HH:mm z | '2021/03/04 05:06 MSK'             | zone name MSK       | --zone
          dd/MM/yyyy         | '4/3/2021'                         | not fit the pattern | two digits
          d. MMMM yyyy       | '4. März 2021'                     | not fit the pattern | English
                             | [2021,3,4,5,6,7]                   | date written as     | array
          epoch-s            | [2021,12,1]                        | date written as     | array
                             | {'year':2021,'month':3,'day':4}    | date written as     | object
          epoch-s            | 1614834367000                      | outside the years   | each unit
          """)
  void namesTheCause(String format, String value, String cause, String advice) {
    for (Supplier<Listing.Builder> use : USES) {
      Listing.Builder listing = format == null ? use.get() : use.get().timeFormat(format);

      assertThatThrownBy(() -> observe(listing, value).ordering())
          .hasMessageContainingAll(cause, advice);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000-00-00 00:00:00",
        "0000-00-00",
        "0000:00:00 00:00:00",
        "00/00/0000",
        "0000-00-00T00:00:00.000Z"
      })
  void aZeroDateIsAnAbsentValue(String zero) throws Exception {
    String entry = "{'at':'" + zero + "'}";

    assertThatThrownBy(() -> new Shaping(sortedBy("at").sortAs(SortKind.TIME)).shape(entry))
        .hasMessageContainingAll("zero date", "'at?'", "--require at");
    assertThatThrownBy(() -> new Shaping(sortedBy("s?").where("at<now")).shape(entry))
        .hasMessageContaining("zero date");
    assertThat(new Shaping(sortedBy("at?")).item(entry)).contains("'sort':null");
    assertThat(new Shaping(sortedBy("at").require("at")).shape(entry).standing())
        .isEqualTo(Standing.FILTERED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          epoch-ms | 1740000000.5;1600000000000;0;-1           | epoch-s
          epoch-ms | '1740000000';4102444800;'2021-03-04T05:06Z' | epoch-s
          epoch-us | 1740000000123;1600000000000000            | epoch-ms
          epoch-ns | 1740000000;1600000000000000000            | epoch-s
          """)
  void aSecondEpochUnitIsRefused(String unit, String values, String other) {
    for (Supplier<Listing.Builder> use : USES) {
      assertThatThrownBy(
              () -> observe(use.get().timeFormat(unit), values.split(";", -1)).ordering())
          .hasMessageContainingAll("two epoch units", "January 1970", "--time-format " + other);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0;1600000000000",
        "1209612345;315532800000;946684800000",
        "1209612345;-86400000000;946684800000",
        "1209600000;946684800000"
      })
  void unsetTimesAndDatesOfBirthAreNot(String values) throws Exception {
    Shaping shaping = observe(sortedBy("at").timeFormat("epoch-ms"), values.split(";", -1));

    assertThat(shaping.verdictOn()).isEqualTo(SortKind.TIME);
    assertThat(shaping.warnings()).isEmpty();
  }

  @Test
  void warnsWhereOnlyTheUserCanKnow() throws Exception {
    assertThat(observe(sortedBy("at").timeFormat("epoch-ms"), "1740000000").warnings())
        .singleElement()
        .asString()
        .contains("January 1970", "epoch-s");
    assertThat(observe(sortedBy("at"), "1740000000", "1600000000000").warnings())
        .singleElement()
        .asString()
        .contains("several units");
    assertThat(observe(sortedBy("at"), "1740000000", "1600000000000", "5").warnings()).isEmpty();
  }

  @Test
  void withSeveralUnitsAConditionOnTheSortFieldComparesTimes() throws Exception {
    Shaping shaping =
        new Shaping(
            sortedBy("at").timeFormat("epoch-s").timeFormat("epoch-ms").where("at>1700000000"));

    assertThat(shaping.shape("{'at':1600000000000}").standing()).isEqualTo(Standing.FILTERED);
    assertThat(shaping.shape("{'at':1740000000}").standing()).isEqualTo(Standing.LISTED);
  }

  private static Shaping observe(Listing.Builder listing, String... values)
      throws BadEntryException {
    Shaping shaping = new Shaping(listing);
    for (String value : values) {
      shaping.shape("{'n':1,'at':" + value + "}");
    }
    return shaping;
  }
}
