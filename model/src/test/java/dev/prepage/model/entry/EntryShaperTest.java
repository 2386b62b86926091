package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.json;
import static dev.prepage.model.entry.Shaping.parts;
import static dev.prepage.model.entry.Shaping.sortedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.Limits;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.SortKind;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryShaperTest {
  private static final EntryTraits STORE = new EntryTraits(1, true, true, "@modified");

  @Test
  void theItemKeepsTheValuesOrderDigitsAndEscapes() throws Exception {
    assertThat(
            new Shaping(sortedBy("at").key("id"))
                .item("{ 'z': 600.00, 'id': 42,\n 'at': '2021-03-04 06:06+01', 'e': '\\u00e9 é' }"))
        .isEqualTo(
            "{'key':'42','sort':'2021-03-04T05:06:00Z','value':{'z':600.00,'id':42,'at':'2021-03-04 06:06+01','e':'\\u00e9 é'}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -0.0                                               | -0.0
          1e999999999                                        | 1e999999999
          '600.00'                                           | 600.00
          ' +007.E2 '                                        | 7E2
          '-.5'                                              | -0.5
          null                                               | null
          ''                                                 | null
          ' '                                                | null
          []                                                 | null
          {'$date':'2021-03-04T05:06:07.614Z'}               | '2021-03-04T05:06:07.614Z'
          {'$date':{'$numberLong':'-1'}}                     | '1969-12-31T23:59:59.999Z'
          {'$date':1614834367000}                            | '2021-03-04T05:06:07Z'
          {'$numberDecimal':'1.50'}                          | 1.50
          {'_nanoseconds':5,'_seconds':1614834367}           | '2021-03-04T05:06:07.000000005Z'
          {'type':'firestore/timestamp/1.0','seconds':1,'nanoseconds':0} | '1970-01-01T00:00:01Z'
          {'__datatype__':'timestamp','value':{'_seconds':1,'_nanoseconds':0}} | '1970-01-01T00:00:01Z'
          {'timestampValue':'2021-03-04T05:06:07Z'}          | '2021-03-04T05:06:07Z'
          {'nullValue':null}                                 | null
          {'S':'2021-03-04T05:06:07Z'}                       | '2021-03-04T05:06:07Z'
          {'N':'1437136300'}                                 | 1437136300
          {'NULL':true}                                      | null
          '\\/Date(1614834367000)\\/'                        | '2021-03-04T05:06:07Z'
          {'value':'\\/Date(1000)\\/','DisplayHint':2,'DateTime':'jeudi'} | '1970-01-01T00:00:01Z'
          'infinity'                                         | '+999999-12-31T23:59:59.999999999Z'
          '-infinity'                                        | '-999999-01-01T00:00:00Z'
          """)
  void showsTheSortValueThatWasRead(String value, String sort) throws Exception {
    Shaping shaping = new Shaping(sortedBy("s"));

    assertThat(shaping.item("{'s':" + value + "}"))
        .isEqualTo("{'key':null,'sort':" + sort + ",'value':{'s':" + value + "}}");
    assertThat(shaping.shape("{'s':" + value + "}").hasSortValue()).isEqualTo(!sort.equals("null"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                 | {'s':1}                      | the --key field id is missing. Fields seen: s
                 | {'id':null}                  | the --key field id is null
                 | {'id':[1]}                   | is [1], which is not one value
                 | {'id':'\\ud83d'}             | half of a surrogate pair
                 | {'id':1,'s':{'a':1}}         | the --sort field s is {"a":1}, which is not one value
                 | {'id':1,'s':{'$date':[]}}    | is {"$date":[]}, which is not one value
                 | {'id':1,'s':{'_seconds':1e30}} | which is not one value
                 | {'id':1,'s':1e999999999999999999} | limit of 17 digits
                 | {'id':1,'s':{'DateTime':'2021-03-04','value':5}} | which is not one value
          TIME   | {'id':1,'s':1614834367}      | name its unit with --time-format epoch-s
          TIME   | {'id':1,'s':'n/a'}           | is "n/a", which is not a time
          NUMBER | {'id':1,'s':'1,234'}         | is "1,234", which is not a number
          """)
  void rejectsAnEntryWithItsCause(SortKind kind, String value, String cause) {
    Listing.Builder listing = sortedBy("s").key("id");
    Shaping shaping = new Shaping(kind == null ? listing : listing.sortAs(kind));

    assertThatThrownBy(() -> shaping.shape(value))
        .isInstanceOf(BadEntryException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void refusesWhatIsPastALimit() throws Exception {
    Shaping shaping = new Shaping(sortedBy("s").key("a", "b"));
    String longest = "1".repeat(Limits.KEY_BYTES);

    assertThat(shaping.shape("{'a':'" + longest + "','b':'','s':" + longest + "}").hasSortValue())
        .isTrue();
    assertThatThrownBy(() -> shaping.shape("{'a':'" + longest + "','b':1}"))
        .hasMessageContaining("key is longer than the limit");
    assertThatThrownBy(() -> shaping.shape("{'a':1,'b':1,'s':" + longest + "1}"))
        .hasMessageContaining("longer than the limit");
    assertThatThrownBy(() -> shaping.shape(new StoredEntry("k", new byte[Limits.ENTRY_BYTES + 1])))
        .hasMessageContaining("limit of 16 MiB");
  }

  @Test
  void aKeyPartIsTheTextOfItsValue() throws Exception {
    Shaping shaping = new Shaping(sortedBy("s?").key("a", "/b.c", "d.0"));

    assertThat(parts(shaping.shape("{'a':42,'b.c':true,'d':['\\u00e9']}").key()))
        .containsExactly("42", "true", "é");
    assertThat(shaping.item("{'a':{'$numberLong':'42'},'b.c':{'$oid':'ab'},'d':[{'$date':0}]}"))
        .startsWith("{'key':['42','ab','1970-01-01T00:00:00Z'],");
  }

  @Test
  void theLastOfARepeatedNameCounts() throws Exception {
    assertThat(new Shaping(sortedBy("a.s?").key("id")).item("{'id':1,'a':{'s':1},'id':2,'a':{}}"))
        .startsWith("{'key':'2','sort':null,");
  }

  @Test
  void aStoreSuppliesTheKeyAndTheFieldsThatStartWithAt() throws Exception {
    Shaping shaping =
        new Shaping(
            Listing.named("test").groupBy("@container", "@modified:year", "@key", "@own"), STORE);
    ShapedEntry entry = shaping.shape(stored("k", 1, "{'@own':'x'}"));

    assertThat(entry.item().toArray())
        .isEqualTo(json("{'key':'k','sort':'1970-01-01T00:00:01Z','value':{'@own':'x'}}"));
    assertThat(parts(entry.group(0))).containsExactly("box", "1970", "k", "x");
    assertThat(shaping.rules().duplicateRule()).isEqualTo("the last modified");
  }

  @Test
  void ranksByLatestByThenModifiedThenTheStoresKey() throws Exception {
    Shaping shaping = new Shaping(sortedBy("id").key("id").latestBy("v").where("v!=10"), STORE);
    List<byte[]> ranks = new ArrayList<>();
    for (StoredEntry entry :
        List.of(
            stored("z", 9, "{'id':1}"),
            stored("z", 9, "{'id':1,'v':-5}"),
            stored("z", 1, "{'id':1,'v':9}"),
            stored("a", 2, "{'id':1,'v':9}"),
            stored("b", 2, "{'id':1,'v':'9'}"),
            stored("a", 0, "{'id':1,'v':10}"))) {
      ranks.add(shaping.shape(entry).rank().toArray());
    }

    assertThat(ranks).isSortedAccordingTo(Arrays::compareUnsigned).doesNotHaveDuplicates();
    assertThat(new Shaping(sortedBy("id").key("id")).shape("{'id':1}").rank().length()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,s       | {'s':1, 'x':0, '\\u0061':1.50}      | {'s':1,'\\u0061':1.50}
          o.b,o.a   | {'o':{'a':1,'x':0,'b':[ 2 ]}}       | {'o':{'a':1,'b':[2]}}
          o.a,o     | {'o':{'a':1,'x':0}}                 | {'o':{'a':1,'x':0}}
          o.a,p.a,z | {'o':{'x':0},'p':5,'z':null}        | {'z':null}
          t.2,t.0.a | {'t':[{'a':1,'x':0},2,3]}           | {'t':[{'a':1},3]}
          a,b       | {'a':1,'b':2,'a':3}                 | {'b':2,'a':3}
          a?        | 'text'                              | {}
          """)
  void publishesOnlyTheChosenFields(String fields, String value, String published)
      throws Exception {
    assertThat(new Shaping(sortedBy("s?").fields(fields.split(",", -1))).item(value))
        .endsWith("'value':" + published + "}");
  }

  @Test
  void listingsShareAScanButNotItsRejects() throws Exception {
    EntryShaper shaper = shaperOf(sortedBy("a").key("id"), sortedBy("b").fields("a"));
    byte[] value = json("{'a':1,'b':2}");
    shaper.scan(value, 0, value.length);

    assertThatThrownBy(() -> shaper.shape(0)).isInstanceOf(BadEntryException.class);
    assertThat(shaper.shape(1).item().toArray())
        .isEqualTo(json("{'key':null,'sort':2,'value':{'a':1}}"));
  }

  @Test
  void allocatesNothingPerEntry() throws Exception {
    EntryShaper shaper =
        shaperOf(
            sortedBy("at").key("id").latestBy("mail").groupBy("tags", "at:day"),
            sortedBy("score").where("at<now").where("score>1").fields("id", "title"),
            sortedBy("title").sortAs(SortKind.TEXT));
    byte[] value =
        json(
            "{'id':'a1', 'title':'café\\n', 'score':5, 'tags':['a','b'], 'at':'2021-03-04T05:06:07.120Z', 'mail':'Thu, 04 Mar 2021 05:06:07 GMT'}");
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int rounds = 20_000;
    long allocated = 0;
    for (int pass = 0; pass < 2; pass++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int round = 0; round < rounds; round++) {
        shaper.scan(value, 0, value.length);
        for (int listing = 0; listing < 3; listing++) {
          shaper.shape(listing);
        }
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }

    assertThat(allocated).isLessThan(rounds);
  }

  private static EntryShaper shaperOf(Listing.Builder... listings) {
    return new EntryShaper(
        Stream.of(listings).map(listing -> new Shaping(listing).rules()).toList());
  }

  private static StoredEntry stored(String key, long modified, String value) {
    return new StoredEntry(List.of(key), json(value), Instant.ofEpochSecond(modified), "box");
  }
}
