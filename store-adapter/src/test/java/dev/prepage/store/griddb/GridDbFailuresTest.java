package dev.prepage.store.griddb;

import static com.toshiba.mwcloud.gs.GSType.INTEGER;
import static com.toshiba.mwcloud.gs.GSType.LONG;
import static com.toshiba.mwcloud.gs.GSType.STRING;
import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.model.PrepageException.Kind.USAGE;
import static dev.prepage.store.griddb.TestGridDb.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.ContainerType;
import dev.prepage.model.PrepageException;
import dev.prepage.store.Stores;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GridDbFailuresTest {
  private static final ColumnInfo ID = column("id", INTEGER);
  private static final ColumnInfo TEXT = column("text", STRING);
  private static final Database GOOD = Database.parse(TestGridDb.uri(), Connector.CLIENT);
  private static final String USER = GOOD.uri().user();
  private static final String PASSWORD = GOOD.uri().password().reveal().orElseThrow();
  private static final String WRONG_PASSWORD = "wrong-hunter2";
  private static final String HOST = GOOD.uri().hosts().get(0).toString();

  @AutoClose private final TestGridDb grid = new TestGridDb();
  @TempDir private Path folder;

  enum Change {
    DROP,
    REPLACE,
    ADD_COLUMN
  }

  @Test
  void namesAServerThatIsNotThere() {
    String host = "127.0.0.1:" + RedisServer.freePort();
    String uri = "griddb://admin:" + WRONG_PASSWORD + "@" + host + "/main?timeout=1ms";

    assertFails(
        FAILED,
        "griddb://" + host + "/main: no answer",
        GridDbSource.open(StoreRequest.of(uri, "calls"))::traits);
  }

  @Test
  void namesARefusedLogin() {
    assertFails(FAILED, "the login was refused", at(WRONG_PASSWORD, GOOD.cluster())::traits);
    assertFails(FAILED, "and the database", at(PASSWORD, GOOD.cluster() + "/absent")::traits);
  }

  @Test
  void namesAWrongCluster() {
    assertFails(FAILED, "the cluster is not named \"other\"", at(PASSWORD, "other")::traits);
  }

  @Test
  void namesAWrongContainer() throws IOException {
    String present = grid.collection(1, ID);

    assertFails(FAILED, "there is no container \"absent\"", grid.source(present, "absent")::scan);
    assertFails(USAGE, "\"a b\" cannot name a container", grid.source("a b")::scan);
    assertFails(USAGE, "\"\" cannot name a container", grid.source("")::scan);
  }

  @Test
  void namesAContainerDroppedBeforeItsReader() throws IOException {
    String name = grid.collection(1, ID);
    Scan scan = grid.source(name).scan();
    grid.store().dropContainer(name);

    assertFails(
        FAILED, "was dropped", () -> new CollectingSink(scan).read(scan.partitions().get(0)));
  }

  @ParameterizedTest
  @EnumSource
  void aChangeEndsAScan(Change change) throws IOException {
    assertEndsRead(change, null);
  }

  @ParameterizedTest
  @EnumSource
  void aChangeIsNotTakenForAbsentKeys(Change change) throws IOException {
    assertEndsRead(
        change,
        Files.write(
            folder.resolve("keys"), IntStream.range(0, 100).mapToObj(String::valueOf).toList()));
  }

  @ParameterizedTest
  @CsvSource({
    "griddb://127.0.0.1/main, needs a user and a password",
    "griddb://admin:wrong-hunter2@127.0.0.1, must end in /CLUSTER",
    "griddb://admin:wrong-hunter2@127.0.0.1/a/b/c, must end in /CLUSTER",
    "griddb://admin:wrong-hunter2@127.0.0.1/a?timeout=soon, write the timeout as",
    "griddb://admin:wrong-hunter2@127.0.0.1/a?failover=1, use timeout"
  })
  void refusesAMalformedUri(String uri, String message) {
    assertFails(USAGE, message, () -> GridDbSource.open(StoreRequest.of(uri, "calls")));
  }

  @Test
  void refusesOptionsThatDoNotFit() {
    var typed = StoreRequest.of(TestGridDb.uri(), "calls").with("bucket-type", "maps");

    assertFails(USAGE, "needs --bucket", grid::source);
    assertFails(USAGE, "--bucket-type is not an option", () -> Stores.source(typed));
  }

  @Test
  void aPartitionTravelsWithoutThePassword() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      var database =
          Database.parse("griddb://admin:" + WRONG_PASSWORD + "@127.0.0.1/main", Connector.CLIENT);
      out.writeObject(new WholeContainer(new ContainerAddress(database, "calls", 1, false)));
    }

    assertThat(bytes.toString(StandardCharsets.ISO_8859_1))
        .contains("calls")
        .doesNotContain(WRONG_PASSWORD);
  }

  private void assertEndsRead(Change change, Path keys) throws IOException {
    String name = grid.collection(1, ID, TEXT);
    // More than a server sends in one answer.
    String text = "x".repeat(2_000);
    grid.putAll(name, IntStream.range(0, 5_000).mapToObj(id -> new Object[] {id, text}).toList());
    Scan scan = grid.sourceAt(TestGridDb.uri(), keys, name).scan();
    var sink = new CollectingSink(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      assertThat(reader.readBatch(sink)).isTrue();
      switch (change) {
        case DROP -> grid.store().dropContainer(name);
        case REPLACE -> {
          grid.store().dropContainer(name);
          grid.define(name, ContainerType.COLLECTION, 1, ID, TEXT);
        }
        case ADD_COLUMN ->
            grid.define(name, ContainerType.COLLECTION, 1, ID, TEXT, column("more", LONG));
      }

      String event = change == Change.ADD_COLUMN ? "had its columns changed" : "was dropped";
      assertFails(
          FAILED,
          name + "\" " + event + " during the read",
          () -> {
            while (reader.readBatch(sink)) {}
          });
    }
    assertThat(sink.events).isEmpty();
  }

  private Source at(String password, String path) {
    String credentials = USER + ":" + password.replace("%", "%25");
    return grid.sourceAt(
        "griddb://" + credentials + "@" + HOST + "/" + path + "?timeout=1ms", null, "calls");
  }

  private static void assertFails(
      PrepageException.Kind kind, String message, ThrowingCallable call) {
    PrepageException failure = catchThrowableOfType(PrepageException.class, call);

    assertThat(failure).hasMessageContaining(message);
    assertThat(failure.kind()).isEqualTo(kind);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      assertThat(cause.toString()).doesNotContain(WRONG_PASSWORD);
    }
  }
}
