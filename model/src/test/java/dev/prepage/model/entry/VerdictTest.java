package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.SortKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks on a listing as a whole: of its options before the read, and of its entries after. */
class VerdictTest {
  @Test
  void aSingleEntryMustHaveTheKindThatItsGenerationSettled() throws Exception {
    Shaping numbers = new Shaping(sortedBy("n"));
    numbers.shape("{'n':1}");
    Shaping single = numbers.settled();
    Shaping unknown = new Shaping(sortedBy("n")).settled();

    assertThat(single.item("{'n':'2'}")).contains("'sort':2");
    assertThatThrownBy(() -> single.shape("{'n':'2021-03-04'}"))
        .hasMessageContaining("not a number");
    assertThat(unknown.item("{'n':'2'}")).contains("'sort':2");
    assertThatThrownBy(() -> unknown.shape("{'n':'two'}")).hasMessageContaining("--sort-as text");
    assertThatThrownBy(() -> unknown.shape("{'n':'03/04/2021'}"))
        .hasMessageContaining("several ways");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '03/04/2021' | '13/04/2021'        | (2 entries, such as "03/04/2021") | --time-format 'dd/MM/yyyy'
          'apple'      | 'pear'              | plain text (2 entries, such as "apple") | --sort-as natural
          'apple'      | true                | booleans (1 entry: true) and plain text | --sort-as text
          5            | 'n/a'               | numbers (1 entry: 5) and plain text (1 entry: "n/a") | --sort-as number
          '2021-03-04' | 'n/a'               | "2021-03-04") and plain text | --sort-as time
          '2021-03-04' | 1614834367          | and numbers (1 entry: 1614834367) | --time-format epoch-s
          '2021-03-04' | '2021-03-04T05:06Z' | "2021-03-04T05:06Z") and times without an offset | --zone
          """)
  void refusesAGuessWithExamplesAndTheOptionThatSettlesIt(
      String one, String other, String examples, String option) {
    assertThatThrownBy(() -> verdict(sortedBy("s"), one, other))
        .isInstanceOfSatisfying(
            PrepageException.class,
            e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.REFUSED))
        .hasMessageContainingAll("the --sort field s holds", examples, option);
  }

  @Test
  void theNamedOptionsSettleIt() throws Exception {
    assertThat(verdict(sortedBy("s").timeFormat("dd/MM/yyyy"), "'03/04/2021'", "'2021-03-04'"))
        .isEqualTo(SortKind.TIME);
    assertThat(verdict(sortedBy("s").sortAs(SortKind.TEXT), "'03/04/2021'", "5", "'x'"))
        .isEqualTo(SortKind.TEXT);
    assertThat(verdict(sortedBy("s").timeFormat("epoch-s"), "1614834367", "'2021-03-04T05:06Z'"))
        .isEqualTo(SortKind.TIME);
    assertThat(verdict(sortedBy("s").zone(UTC), "'2021-03-04'", "'2021-03-04T05:06Z'"))
        .isEqualTo(SortKind.TIME);
  }

  @Test
  void oneKindNeedsNoOption() throws Exception {
    assertThat(verdict(sortedBy("s"), "1", "'2'", "null")).isEqualTo(SortKind.NUMBER);
    assertThat(verdict(sortedBy("s"), "'2021-03-04'", "'infinity'")).isEqualTo(SortKind.TIME);
    assertThat(verdict(sortedBy("@key").key("s"), "'apple'", "'pear'")).isEqualTo(SortKind.TEXT);
    assertThat(verdict(sortedBy("@key").key("s"), "9", "'10'")).isEqualTo(SortKind.NUMBER);
    assertThat(verdict(sortedBy("s").sortAs(SortKind.NUMBER))).isEqualTo(SortKind.NUMBER);
  }

  @Test
  void latestByIsNotGuessedEither() throws Exception {
    String[] entries = {"{'id':1,'v':'v9'}", "{'id':1,'v':'v10'}"};

    assertThatThrownBy(() -> new Shaping(sortedBy("id").key("id").latestBy("v")).verdictOn(entries))
        .hasMessageContaining("--latest-by v:text");
    assertThat(new Shaping(sortedBy("id").key("id").latestBy("v:text")).verdictOn(entries))
        .isEqualTo(SortKind.NUMBER);
    assertThat(
            new Shaping(sortedBy("v").sortAs(SortKind.TEXT).key("id").latestBy("/v"))
                .verdictOn(entries))
        .isEqualTo(SortKind.TEXT);
  }

  @Test
  void namesTheFieldsSeenWhenOneNeverWas() {
    assertThatThrownBy(
            () ->
                new Shaping(sortedBy("updatedAt"))
                    .verdictDespiteRejects("{'updated_at':1,'o':{'a.b':1},'two words':1}"))
        .hasMessage(
            "the --sort field updatedAt is in no entry (if that is expected, write 'updatedAt?'); did you mean updated_at? Fields seen: updated_at, o, \"two words\", /o/a.b");
    assertThatThrownBy(
            () ->
                new Shaping(sortedBy("at").where("x=1").fields("y").groupBy("z"))
                    .verdictOn("{'Item':{'at':1}}"))
        .hasMessageContainingAll(
            "did you mean Item.at?",
            "write 'x?'",
            "write 'y?'",
            "--group-by field z is in no entry");
  }

  @Test
  void aFieldMayBeOptionalOrOnlyNull() throws Exception {
    assertThat(
            new Shaping(sortedBy("s?").where("x?!=1").fields("y?", "n"))
                .verdictOn("{'s':1}", "{'n':null}"))
        .isEqualTo(SortKind.NUMBER);
  }

  @Test
  void partsOfABucketAreJudgedTogetherAfterTravelling() throws Exception {
    Listing.Builder listing =
        sortedBy("s?")
            .key("id")
            .latestBy("id")
            .groupBy("id")
            .where("x!=1")
            .fields("id")
            .timeFormat("yyyy/MM")
            .rejects(Path.of("r"));
    Observations all = new Observations();
    for (String value :
        new String[] {"{'id':1,'s':1}", "{'id':2,'x':2}", "{'id':3,'s':'2021-03-04'}"}) {
      Shaping part = new Shaping(listing);
      part.shape(value);
      all.add(copyOf(part.observations(), Observations.class));
    }
    EntryRules rules = copyOf(new Shaping(listing).rules(), EntryRules.class);

    assertThatThrownBy(() -> all.verdict(rules))
        .hasMessageContaining("(1 entry: \"2021-03-04\") and numbers (1 entry: 1)");
  }

  @Test
  void optionsThatDoNotSuitTheSourceAreUsageErrors() {
    Map.of(
            "--sort FIELD", Listing.named("test"),
            "--index needs entries with keys", sortedBy("s").index(true),
            "--latest-by needs entries with keys", sortedBy("s").latestBy("v"),
            "--sort @key needs entries with keys", sortedBy("@key"),
            "no last-modified time", sortedBy("@modified"),
            "no containers", sortedBy("s").groupBy("@container"),
            "the key is composite", sortedBy("s").key("a", "b").where("@key=1"),
            "part by part", sortedBy("@key").key("a", "b").sortAs(SortKind.NUMBER),
            "several ways", sortedBy("s").where("s>03/04/2021"))
        .forEach(
            (advice, listing) ->
                assertThatThrownBy(() -> new Shaping(listing, EntryTraits.VALUES_ONLY))
                    .isInstanceOfSatisfying(
                        PrepageException.class,
                        e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE))
                    .hasMessageContaining(advice));
  }

  private static SortKind verdict(Listing.Builder listing, String... values)
      throws BadEntryException {
    return new Shaping(listing)
        .verdictOn(Stream.of(values).map(value -> "{'s':" + value + "}").toArray(String[]::new));
  }

  private static <T> T copyOf(T value, Class<T> type) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return type.cast(
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }
}
