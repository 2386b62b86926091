package dev.prepage.store.redis;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A real server on a free loopback port, with its files in a folder of its own. */
public final class RedisServer implements AutoCloseable {
  private static final RedisClient CLIENT = RedisClient.create();

  static {
    CLIENT.setOptions(ClientOptions.builder().autoReconnect(false).build());
  }

  private final List<String> command;
  private final Path folder;
  private final int port = freePort();
  private final Thread killAtExit = new Thread(() -> this.process.destroyForcibly());
  private String password;
  private volatile Process process;
  private StatefulRedisConnection<String, String> connection;

  private RedisServer(List<String> program, List<String> config) throws IOException {
    folder = Files.createTempDirectory("prepage-redis");
    var lines = new ArrayList<>(List.of("bind 127.0.0.1", "port " + port, "save \"\""));
    lines.add("repl-diskless-sync-delay 0");
    lines.addAll(config);
    config.stream()
        .filter(line -> line.startsWith("requirepass "))
        .forEach(line -> password = line.substring("requirepass ".length()));
    command = new ArrayList<>(program);
    command.add(1, Files.write(folder.resolve("redis.conf"), lines).toString());
  }

  /** Each argument is a line of redis.conf, such as {@code "maxmemory 10mb"}. */
  public static RedisServer start(String... config) {
    return start(List.of("redis-server"), () -> List.of(config));
  }

  /** Skips the test on a machine without Valkey. */
  public static RedisServer startValkey(String... config) {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "valkey-server")));
    assumeTrue(installed, "valkey-server is not on the PATH");
    return start(List.of("valkey-server"), () -> List.of(config));
  }

  /** Another process may take a free port first, so this tries again with new ones. */
  static RedisServer start(List<String> program, Supplier<List<String>> config) {
    try {
      for (int attempt = 1; ; attempt++) {
        var server = new RedisServer(program, config.get());
        if (server.launch()) {
          Runtime.getRuntime().addShutdownHook(server.killAtExit);
          return server;
        }
        String log = server.log();
        server.close();
        if (attempt == 3) {
          throw new AssertionError(program + " did not start:\n" + log);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(program.get(0) + " must be on the PATH", e);
    }
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Without a password. */
  public String uri() {
    return "redis://127.0.0.1:" + port;
  }

  public RedisAddress address() {
    return RedisAddress.parse(uri(), "PREPAGE_TEST_PASSWORD");
  }

  public int port() {
    return port;
  }

  public long pid() {
    return process.pid();
  }

  public boolean isRunning() {
    return process.isAlive();
  }

  /** A connection as the default user. Ask again after a restart or a CLIENT KILL. */
  public synchronized RedisCommands<String, String> sync() {
    if (connection == null || !connection.isOpen()) {
      RedisURI.Builder uri = RedisURI.Builder.redis("127.0.0.1", port);
      connection =
          CLIENT.connect(
              (password == null ? uri : uri.withPassword(password.toCharArray())).build());
    }
    return connection.sync();
  }

  /** Any command, as in {@code call("ACL", "SETUSER", "reader", "on")}. */
  public List<Object> call(String name, String... arguments) {
    var args = new CommandArgs<>(StringCodec.UTF8).addValues(arguments);
    return sync()
        .dispatch(CommandType.valueOf(name), new NestedMultiOutput<>(StringCodec.UTF8), args);
  }

  /** As SIGTERM does. The data is lost unless the configuration persists it. */
  public void stop() {
    disconnect();
    process.destroy();
    process.onExit().join();
  }

  /** As {@code kill -9} does. */
  public void kill() {
    disconnect();
    process.destroyForcibly().onExit().join();
  }

  /** Stops it if it runs, and starts it on the same port. */
  public void restart() {
    stop();
    Eventually.holds("the server starts again", this::launch);
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(killAtExit);
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  private boolean launch() throws IOException {
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    Eventually.holds(
        "the server is ready",
        () ->
            !process.isAlive()
                || log().contains("Ready to accept")
                || log().contains("Sentinel ID"));
    return process.isAlive();
  }

  private String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }
}
