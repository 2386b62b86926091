package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.ListingDocument;
import dev.prepage.model.order.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFileTest {
  private static final String JOB =
      """
      source: posts.jsonl
      key: id
      sort: updated_at
      where: draft!=true
      every: 5m
      listings:
        - name: news
          index: yes
        - name: oldest
          order: asc
          key: [site, id]
          page-size: 010
          where: [lang=no]
          rejects: bad.txt
      """;
  private static final String[] SHRAPNEL = {
    ":",
    ": ",
    "-",
    "- ",
    "\n",
    "  ",
    "\t",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "&a ",
    "*a",
    "!!",
    "!x ",
    "@",
    "#",
    "|",
    "? ",
    "---\n",
    "<<: ",
    "~",
    "\"\\U99999999\"",
    "\"\\0\"",
    "%",
    "\ufeff",
    "--",
    "listings",
    "source",
    "redis: x://",
    "zone: ",
    "limit: ",
    "99999999999999999999"
  };

  @TempDir Path folder;

  @Test
  void listingsInheritFromTheTopAndConditionsAddUp() throws IOException {
    JobDescription job = read(JOB);

    assertThat(job.listings().stream().map(listing -> ListingDocument.write(listing.value())))
        .containsExactly(
            ListingDocument.write(shared("news").index(true).build()),
            ListingDocument.write(
                shared("oldest")
                    .order(Order.ASC)
                    .key("site", "id")
                    .pageSize(10)
                    .where("lang=no")
                    .build()));
    assertThat(job.listings().get(1).value().rejects()).contains(folder.resolve("bad.txt"));
    assertThat(job.options().every).isEqualTo(Duration.ofMinutes(5));
  }

  @Test
  void readsJsonAndFilesSavedOnWindows() throws IOException {
    String json =
        "{\n\t\"source\":\"a\\/b\",\n\t\"listings\": [\n\t\t{\"name\":\"n\",\"sort\":\"t\"}\n\t]\n}";

    assertThat(read(json).listings()).hasSize(1);
    assertThat(read("\ufeff" + JOB.replace("\n", "\r\n")).listings()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          page-size: 010   | page_size: 10              | 12 | did you mean page-size?
          page-size: 010   | page-size: 0               | 12 | must be from 1
          page-size: 010   | page-size: ten             | 12 | not a whole number
          page-size: 010   | page-size: [1, 2]          | 12 | only once
          page-size: 010   | page-size:                 | 12 | has no value
          page-size: 010   | order: desc                | 12 | given twice
          page-size: 010   | prefix: p                  | 12 | whole job
          page-size: 010   | sort: @key                 | 12 | put quotes around
          page-size: 010   | zone: {a: b}               | 12 | plain text
          index: yes       | index: maybe               | 8  | true or false
          name: oldest     | name: news                 | 9  | already named news
          name: oldest     | name: a b                  | 9  | cannot name a listing
          name: oldest     | limit: 1                   | 9  | has no "name"
          sort: updated_at | limit: 1                   | 7  | --sort
          every: 5m        | rejects: bad.txt           | 9  | file of its own
          every: 5m        | name: n                    | 5  | belongs to a listing
          every: 5m        | redis: redis://:hunter2@h: | 5  | not valid YAML
          every: 5m        | redis: http://:hunter2@h   | 5  | redis://
          posts.jsonl      | ftp://u:hunter2@h          | 1  | cannot read from ftp
          """)
  void aMistakeIsNamedWithItsLine(String right, String wrong, int line, String message) {
    assertThatThrownBy(() -> read(JOB.replace(right, wrong)))
        .isInstanceOf(PrepageException.class)
        .hasMessageStartingWith(folder.resolve("job.yaml") + ":" + line + ": ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesWhatIsEmptyTooLargeOrTooDeep() {
    assertThatThrownBy(() -> read("# nothing")).hasMessageContaining("empty");
    assertThatThrownBy(() -> read("source: a")).hasMessageContaining("listings");
    assertThatThrownBy(() -> read("#".repeat(JobYaml.MAX_BYTES + 1))).hasMessageContaining("KiB");
    assertThatThrownBy(() -> read("[".repeat(10_000))).isInstanceOf(PrepageException.class);
    assertThatThrownBy(() -> read("&a {listings: [*a]}")).isInstanceOf(PrepageException.class);
  }

  @Test
  void aDamagedFileGivesAJobOrAMessageThatNamesIt() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 1_000; seed++) {
      var random = new Random(seed);
      var text = new StringBuilder(JOB);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(8), SHRAPNEL[random.nextInt(SHRAPNEL.length)]);
      }
      try {
        assertThat(read(text.toString()).listings()).isNotEmpty();
      } catch (RuntimeException e) {
        assertThat(e)
            .as("%s", text)
            .isInstanceOf(PrepageException.class)
            .hasMessageContaining("job.yaml");
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 999);
  }

  private static Listing.Builder shared(String name) {
    return Listing.named(name).key("id").sort("updated_at").where("draft!=true");
  }

  private JobDescription read(String text) throws IOException {
    Path file = Files.write(folder.resolve("job.yaml"), text.getBytes(UTF_8));
    JobDescription job = new JobFile(file).describe(List.of(), List.of(), List.of());
    assertThat(job.toJob().options()).isSameAs(job.options());
    return job;
  }
}
