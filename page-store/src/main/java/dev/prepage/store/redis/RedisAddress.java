package dev.prepage.store.redis;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.Secret;
import dev.prepage.store.address.StoreUri;
import java.io.File;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a Redis. It holds no password, so it may be printed and sent to workers. */
public final class RedisAddress implements Serializable {
  /** The schemes of a Redis URI. */
  public static final List<String> SCHEMES =
      List.of("redis", "rediss", "redis-sentinel", "rediss-sentinel");

  private static final long serialVersionUID = 1;
  private static final List<String> TLS_FILES = List.of("cacert", "cert", "key");
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,5})([MGT])B");

  private final StoreUri uri;
  private final int database;
  private final Duration timeout;
  private final long room;
  private final @Nullable String serverName;

  private RedisAddress(StoreUri uri, @Nullable String serverName) {
    this.uri = uri;
    this.serverName = serverName;
    if (!SCHEMES.contains(uri.scheme())) {
      throw wrong("a Redis URI starts with " + String.join("://, ", SCHEMES) + "://");
    }
    uri.allowOnly("cacert", "cert", "key", "timeout", "room", "sentinelUser");
    if (usesSentinel() && uri.fragment() == null) {
      throw wrong("add the name by which Sentinel knows the primary, as in #mymaster");
    }
    if (!usesSentinel() && uri.fragment() != null) {
      throw wrong("only a redis-sentinel:// URI names a primary after '#'");
    }
    if (!usesTls() && TLS_FILES.stream().anyMatch(uri.parameters()::containsKey)) {
      throw wrong("certificates need TLS: write rediss in place of redis");
    }
    if (tlsFile("cert").isPresent() != tlsFile("key").isPresent()) {
      throw wrong("a client certificate needs both cert=FILE and key=FILE");
    }
    database = parseDatabase();
    timeout = uri.timeout();
    room = parseRoom();
  }

  /**
   * Checks the URI without connecting.
   *
   * @param passwordVariable holds the password if the URI has none; with {@code _FILE} appended, it
   *     names a file that does
   */
  public static RedisAddress parse(String uri, String passwordVariable) {
    boolean sentinel = StoreUri.schemeOf(uri).orElse("").endsWith("-sentinel");
    StoreUri parsed = StoreUri.parse(uri, sentinel ? 26379 : 6379, passwordVariable);
    return new RedisAddress(parsed, ServerNames.firstOf(parsed.hosts()).orElse(null));
  }

  /** One node of this cluster, reached with the same credentials and settings. */
  public RedisAddress node(StoreUri.Host host) {
    Map<String, String> settings = uri.parameters();
    return new RedisAddress(
        new StoreUri(
            uri.scheme(), uri.user(), uri.password(), List.of(host), List.of(), settings, null),
        serverName);
  }

  /** The same Redis with this timeout, unless the URI names its own. */
  public RedisAddress withDefaultTimeout(Duration timeout) {
    var settings = new HashMap<>(uri.parameters());
    settings.putIfAbsent("timeout", timeout.toMillis() + "ms");
    return new RedisAddress(
        new StoreUri(
            uri.scheme(),
            uri.user(),
            uri.password(),
            uri.hosts(),
            uri.path(),
            Map.copyOf(settings),
            uri.fragment()),
        serverName);
  }

  /** How long a command may go unanswered. */
  public Duration timeout() {
    return timeout;
  }

  /** The bytes that each primary may hold, if the user has stated them. */
  OptionalLong room() {
    return room == 0 ? OptionalLong.empty() : OptionalLong.of(room);
  }

  /** The host name that the user gave, which also stands for nodes that announce an IP address. */
  Optional<String> serverName() {
    return Optional.ofNullable(serverName);
  }

  StoreUri uri() {
    return uri;
  }

  int database() {
    return database;
  }

  boolean usesTls() {
    return uri.scheme().startsWith("rediss");
  }

  boolean usesSentinel() {
    return uri.scheme().endsWith("-sentinel");
  }

  Secret sentinelPassword() {
    return Secret.of(null, "PREPAGE_SENTINEL_PASSWORD");
  }

  Optional<File> tlsFile(String parameter) {
    return Optional.ofNullable(uri.parameters().get(parameter)).map(File::new);
  }

  private int parseDatabase() {
    String path = uri.path().isEmpty() ? "0" : String.join("/", uri.path());
    if (!path.matches("\\d{1,9}")) {
      throw wrong("only a database number may follow the port; a key prefix goes in --bucket");
    }
    return Integer.parseInt(path);
  }

  private long parseRoom() {
    String text = uri.parameters().get("room");
    if (text == null) {
      return 0;
    }
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw wrong("write the room as in room=500MB or room=10GB");
    }
    return Long.parseLong(size.group(1)) << (20 + 10 * "MGT".indexOf(size.group(2)));
  }

  private PrepageException wrong(String advice) {
    return PrepageException.usage(uri + ": " + advice);
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
