package dev.prepage.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.Stores;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A real database on a free loopback port, with its files in a folder of its own. */
public final class SqlServer implements AutoCloseable {
  public static final String PASSWORD = "hunter2";

  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private final Path folder;
  private final int port = RedisServer.freePort();
  private final Thread stopAtExit = new Thread(this::stop);
  private String url;
  private Process process;

  private SqlServer() throws IOException {
    folder = Files.createTempDirectory("prepage-sql");
  }

  /** Needs {@code initdb} and {@code postgres} on the PATH. Its user has {@link #PASSWORD}. */
  public static SqlServer postgresql() {
    try {
      var server = new SqlServer();
      Path password = Files.writeString(server.folder.resolve("password"), PASSWORD);
      assertThat(
              server
                  .launch(
                      withoutRoot(
                          "initdb -D data -U site -A scram-sha-256 -E UTF8 --no-locale --no-sync --pwfile "
                              + password.getFileName()))
                  .onExit()
                  .join()
                  .exitValue())
          .as(Files.readString(server.folder.resolve("log")))
          .isZero();
      return server.serve(
          withoutRoot(
              "postgres -D data -F -h 127.0.0.1 --unix_socket_directories= -p " + server.port),
          "jdbc:postgresql://127.0.0.1:%d/postgres?user=site");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Needs {@code mariadbd} on the PATH. It has no accounts, and so takes any password. */
  public static SqlServer mariadb() {
    try {
      var server = new SqlServer();
      Files.createDirectories(server.folder.resolve("data/site"));
      var command =
          new ArrayList<>(
              words(
                  "mariadbd --no-defaults --skip-grant-tables --bind-address=127.0.0.1 --socket=socket --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 --character-set-server=utf8mb4 --default-time-zone=+05:30"));
      command.addAll(
          List.of(
              "--datadir=" + server.folder.resolve("data"),
              "--port=" + server.port,
              "--user=" + System.getProperty("user.name")));
      return server.serve(command, "jdbc:mariadb://127.0.0.1:%d/site?user=site");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With the user, and without the password. */
  public String url() {
    return url;
  }

  public String urlWithPassword() {
    return url + "&password=" + PASSWORD;
  }

  public int port() {
    return port;
  }

  public Source query(String sql) {
    return Stores.source(StoreRequest.of(urlWithPassword()).with("query", sql));
  }

  public Connection connect() throws SQLException {
    return JdbcAddress.parse(urlWithPassword()).connect();
  }

  /** Returns the first column of the last statement's rows. */
  public List<String> execute(String... statements) {
    try (Connection connection = connect();
        var statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
      var column = new ArrayList<String>();
      for (ResultSet rows = statement.getResultSet(); rows != null && rows.next(); ) {
        column.add(rows.getString(1));
      }
      return column;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(stopAtExit);
    stop();
  }

  private SqlServer serve(List<String> command, String urlWithoutPort) throws IOException {
    url = urlWithoutPort.formatted(port);
    process = launch(command);
    Runtime.getRuntime().addShutdownHook(stopAtExit);
    Eventually.holds("the database answers or ends", () -> !process.isAlive() || answers());
    assertThat(process.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
    return this;
  }

  private boolean answers() {
    try (Connection connection = connect()) {
      return connection.isValid(0);
    } catch (SQLException e) {
      return false;
    }
  }

  private Process launch(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private void stop() {
    // PostgreSQL would wait for its clients.
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
    process.onExit().join();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** PostgreSQL refuses to run as root, so it gets another user id in a namespace of its own. */
  private static List<String> withoutRoot(String command) {
    return words((IS_ROOT ? "unshare --map-user=65534 --map-group=65534 " : "") + command);
  }

  private static List<String> words(String command) {
    return List.of(command.split(" "));
  }
}
