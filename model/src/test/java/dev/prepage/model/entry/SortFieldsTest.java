package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortField;
import dev.prepage.model.order.SortKind;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortFieldsTest {
  @Test
  void eachFieldHasItsOwnKindAndDirectionOrElseTheDefaults() throws Exception {
    Shaping shaping =
        new Shaping(
            sortedBy("pinned?, dc:title:desc,n:desc:number,/a\\,b\\?\\:asc")
                .sortAs(SortKind.NATURAL)
                .order(Order.ASC));

    assertThat(shaping.item("{'pinned':true,'dc:title':'True','n':'07','a,b?:asc':1}"))
        .startsWith("{'key':null,'sort':[true,'True',7,'1'],'value':{");
    assertThat(shaping.ordering().fields())
        .containsExactly(
            new SortField("pinned", SortKind.BOOLEAN, Order.ASC),
            new SortField("dc:title", SortKind.NATURAL, Order.DESC),
            new SortField("n", SortKind.NUMBER, Order.DESC),
            new SortField("/a,b?:asc", SortKind.NATURAL, Order.ASC));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s         | 'TRUE'         | true
          s         | 'f'            | false
          s         | {'BOOL':false} | false
          s:boolean | 1              | true
          s:boolean | 'No'           | false
          s:text    | true           | 'true'
          """)
  void readsBooleansAsExportsSpellThem(String sort, String value, String shown) throws Exception {
    assertThat(new Shaping(sortedBy(sort)).item("{'s':" + value + "}"))
        .contains("'sort':" + shown + ",");
  }

  @Test
  void falseTiesWithAnAbsentValueOnlyWhenDescending() throws Exception {
    Shaping descending = new Shaping(sortedBy("p?").key("id"));
    Shaping ascending = new Shaping(sortedBy("p?:asc").key("id"));

    assertThat(order(descending, "'p':false")).isEqualTo(order(descending, "'x':0"));
    assertThat(
            Arrays.asList(
                order(ascending, "'p':false"),
                order(ascending, "'p':true"),
                order(ascending, "'x':0")))
        .isSortedAccordingTo(Arrays::compareUnsigned)
        .doesNotHaveDuplicates();
  }

  @Test
  void theFirstPinnedEntryKeepsTheOrderingsSignature() throws Exception {
    Shaping shaping = new Shaping(sortedBy("pinned?,n"));
    shaping.shape("{'n':1}");
    Ordering without = shaping.ordering();
    byte[] pinned = shaping.settled().shape("{'n':1,'pinned':true}").item().toArray();
    assertThat(shaping.warnings()).containsExactly("no entry has the --sort field pinned");

    byte[] key = shaping.shape("{'n':1,'pinned':true}").order().toArray();

    assertThat(shaping.ordering().signature()).isEqualTo(without.signature());
    assertThat(without.keyOf(pinned, 0, pinned.length)).isEqualTo(key);
    assertThat(shaping.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'n':1}", "{'n':1,'o':null}", "2021", "[]"})
  void anEntryThatLacksASortFieldIsUnreadable(String value) {
    assertThatThrownBy(() -> new Shaping(sortedBy("n?,o.at")).shape(value))
        .isInstanceOf(BadEntryException.class)
        .hasMessageContainingAll("o.at is missing", "'o.at?'", "--require o.at");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "''", "' '", "[]", "{}", "{'NULL':true}"})
  void emptyValuesComeLastUnlessTheyAreRequired(String empty) throws Exception {
    String entry = "{'s':" + empty + "}";

    assertThat(new Shaping(sortedBy("s")).item(entry)).contains("'sort':null");
    assertThat(new Shaping(sortedBy("s").require("s")).shape(entry).standing())
        .isEqualTo(Standing.FILTERED);
  }

  @Test
  void aRecordThatIsLeftOutNeedsNoKey() throws Exception {
    Shaping shaping = new Shaping(sortedBy("ts").key("a", "ts").require("ts", "n"));

    ShapedEntry foreign = shaping.shape("{'a':'U1','n':0}");
    assertThat(foreign.standing()).isEqualTo(Standing.FILTERED);
    assertThat(foreign.key().length()).isZero();
    assertThat(shaping.shape("{'a':1,'ts':1,'n':false}").standing()).isEqualTo(Standing.LISTED);
    assertThatThrownBy(() -> shaping.shape("{'ts':1,'n':0}")).hasMessageContaining("--key field a");
  }

  @Test
  void theLimitOnASortValueHoldsForAllFieldsTogether() {
    String half = "x".repeat(2049);

    assertThatThrownBy(
            () ->
                new Shaping(sortedBy("a:text,b:natural"))
                    .shape("{'a':'" + half + "','b':'" + half + "'}"))
        .hasMessageContaining("sort value is longer than the limit");
  }

  private static byte[] order(Shaping shaping, String member) throws BadEntryException {
    return shaping.shape("{'id':1," + member + "}").order().toArray();
  }
}
