package dev.prepage.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.model.PrepageException;
import dev.prepage.store.Stores;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import dev.prepage.store.source.StoreRequest;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a query gives on any database. */
abstract class SqlSourceContract extends SourceContract {
  private static final ObjectMapper JSON = new ObjectMapper();

  abstract SqlServer server();

  /** A table of the numbers from 1 to the count, in a column {@code seq}. */
  abstract String numbers(int count);

  /** A query that takes a minute. */
  abstract String sleep();

  /** A query for the ids of the other sessions whose statement has this text. */
  abstract String sessionsRunning(String text);

  abstract String kill(String session);

  @Override
  protected Source bucketOf(Map<String, String> values) throws Exception {
    server().execute("DROP TABLE IF EXISTS bucket", "CREATE TABLE bucket (id TEXT, n INTEGER)");
    try (Connection connection = server().connect();
        var insert = connection.prepareStatement("INSERT INTO bucket VALUES (?, ?)")) {
      for (String value : values.values()) {
        JsonNode entry = JSON.readTree(value);
        insert.setString(1, entry.get("id").asText());
        insert.setInt(2, entry.get("n").asInt());
        insert.addBatch();
      }
      insert.executeBatch();
    }
    return server().query("SELECT id, n FROM bucket");
  }

  @Test
  void writesDuringTheReadDoNotShow() {
    server()
        .execute(
            "CREATE TABLE busy AS SELECT seq, REPEAT('x', 500) AS body FROM " + numbers(30_000));
    Scan scan = server().query("SELECT seq, body FROM busy").scan();
    var sink = new CollectingSink(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      while (sink.entries.isEmpty()) {
        reader.readBatch(sink);
      }
      assertThat(sink.entries).hasSizeLessThan(100);
      server().execute("DELETE FROM busy WHERE seq > 20000");
      while (reader.readBatch(sink)) {}
    }

    assertThat(sink.entries).hasSize(30_000);
  }

  @Test
  void aQueryCannotWrite() {
    server().execute("CREATE TABLE kept AS SELECT 1 AS n");

    for (String write : List.of("DELETE FROM kept RETURNING n", "DROP TABLE kept")) {
      assertThatThrownBy(() -> rows(write)).hasMessageFindingMatch("(?i)read.only");
    }
    assertThat(server().execute("SELECT n FROM kept")).containsExactly("1");
  }

  @Test
  void aFailedQueryNamesTheDatabaseAndTheCause() {
    assertThatThrownBy(() -> rows("SELECT * FROM nowhere"))
        .isInstanceOf(PrepageException.class)
        .hasMessageStartingWith("the query on jdbc:")
        .hasMessageContaining("nowhere")
        .hasMessageNotContaining(SqlServer.PASSWORD);
  }

  @Test
  void twoColumnsOfOneNameAreRefused() {
    assertThatThrownBy(() -> rows("SELECT 1 AS id, 2 AS id"))
        .hasMessageContainingAll("\"id\"", "AS");
  }

  @Test
  void aConnectionLostMidwayFailsTheRead() {
    Scan scan =
        server()
            .query("SELECT seq AS midway, REPEAT('x', 500) AS body FROM " + numbers(200_000))
            .scan();
    var sink = new CollectingSink(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      while (sink.entries.isEmpty()) {
        reader.readBatch(sink);
      }
      server().execute(kill(server().execute(sessionsRunning("midway")).get(0)));

      assertThatThrownBy(
              () -> {
                while (reader.readBatch(sink)) {}
              })
          .isInstanceOf(PrepageException.class)
          .hasMessageFindingMatch("failed after \\d+ rows");
    }
  }

  @Test
  void closingEndsASlowQueryInTheDatabase() {
    Scan scan = server().query(sleep()).scan();

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      Eventually.holds("it runs", () -> !server().execute(sessionsRunning("sleep(")).isEmpty());
      assertThat(reader.readBatch(new CollectingSink(scan))).isTrue();
    }

    Eventually.holds("it has ended", () -> server().execute(sessionsRunning("sleep(")).isEmpty());
  }

  @Test
  void aDatabaseThatIsNotThereIsNamedWithoutThePassword() {
    String url = server().urlWithPassword().replaceFirst("/\\w+\\?", "/absent?");
    Source source = Stores.source(StoreRequest.of(url).with("query", "SELECT 1"));

    assertThatThrownBy(() -> CollectingSink.readAll(source))
        .hasMessageStartingWith("cannot connect to " + url.substring(0, url.indexOf('?')) + ": ")
        .hasMessageNotContaining(SqlServer.PASSWORD);
  }

  List<String> rows(String sql) {
    return CollectingSink.readAll(server().query(sql)).values();
  }
}
