package dev.prepage.store.redis;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.Secret;
import dev.prepage.store.address.StoreUri;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider.ImmediateRedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SocketOptions.KeepAliveOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An address in Lettuce's terms. */
final class ClientSettings {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** Far above what any caller keeps in flight; it bounds what piles up while Redis is away. */
  private static final int QUEUED_COMMANDS = 100_000;

  /** Finds a dead peer within 13 seconds while no command is sent. */
  private static final KeepAliveOptions KEEP_ALIVE =
      KeepAliveOptions.builder()
          .enable()
          .idle(Duration.ofSeconds(5))
          .interval(Duration.ofSeconds(2))
          .count(4)
          .build();

  /** What Lettuce 6 lacks, which is the one that Spring Boot 3.5 and 4.0 give an application. */
  private static final class Lettuce7 {
    static boolean isPresent() {
      return ClientOptions.class.getResource("MaintNotificationsConfig.class") != null;
    }

    /** Asking is a command that an ACL would have to allow. */
    static void askForNoNotifications(ClientOptions.Builder options) {
      options.maintNotificationsConfig(MaintNotificationsConfig.disabled());
    }
  }

  private ClientSettings() {}

  /** The ways in, of which any one is enough. */
  static List<RedisURI> uris(RedisAddress address) {
    StoreUri uri = address.uri();
    if (!address.usesSentinel()) {
      return uri.hosts().stream()
          .map(host -> common(at(host), address, uri.user(), uri.password()))
          .map(server -> server.withDatabase(address.database()).build())
          .toList();
    }
    RedisURI.Builder primary = common(RedisURI.builder(), address, uri.user(), uri.password());
    String user = uri.parameters().get("sentinelUser");
    for (StoreUri.Host host : uri.hosts()) {
      primary.withSentinel(common(at(host), address, user, address.sentinelPassword()).build());
    }
    return List.of(
        primary.withSentinelMasterId(uri.fragment()).withDatabase(address.database()).build());
  }

  static ClientOptions options(RedisAddress address, boolean reconnect) {
    ClientOptions.Builder options =
        ClientOptions.builder()
            .autoReconnect(reconnect)
            .requestQueueSize(QUEUED_COMMANDS)
            .timeoutOptions(TimeoutOptions.enabled(address.timeout()))
            .socketOptions(
                SocketOptions.builder()
                    .connectTimeout(connectTimeout(address))
                    .keepAlive(KEEP_ALIVE)
                    .build());
    if (Lettuce7.isPresent()) {
      Lettuce7.askForNoNotifications(options);
    }
    return (address.usesTls() ? options.sslOptions(tls(address)) : options).build();
  }

  private static RedisURI.Builder at(StoreUri.Host host) {
    return RedisURI.Builder.redis(host.name(), host.port());
  }

  @SuppressWarnings("deprecation") // Lettuce 6 has only this kind of credentials provider.
  private static RedisURI.Builder common(
      RedisURI.Builder uri, RedisAddress address, @Nullable String user, Secret password) {
    // Without a library name, the client sends no CLIENT SETINFO, which an ACL would have to allow.
    uri.withSsl(address.usesTls())
        .withTimeout(address.timeout())
        .withLibraryName("")
        .withLibraryVersion("");
    // Asked at each handshake, so that a rotated password file takes effect.
    ImmediateRedisCredentialsProvider credentials =
        () -> RedisCredentials.just(user, password.reveal().orElse(user == null ? null : ""));
    return uri.withAuthentication(credentials);
  }

  private static Duration connectTimeout(RedisAddress address) {
    return address.timeout().compareTo(CONNECT_TIMEOUT) < 0 ? address.timeout() : CONNECT_TIMEOUT;
  }

  private static SslOptions tls(RedisAddress address) {
    SslOptions.Builder tls = SslOptions.builder().handshakeTimeout(connectTimeout(address));
    readable(address, "cacert").ifPresent(tls::trustManager);
    readable(address, "cert")
        .ifPresent(cert -> tls.keyManager(cert, readable(address, "key").orElseThrow(), null));
    address.serverName().ifPresent(name -> tls.sslParameters(() -> ServerNames.askingFor(name)));
    SslOptions options = tls.build();
    try {
      // Read the files now: on connecting, a bad one shows only as a closed channel.
      options.createSslContextBuilder();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw PrepageException.usage(
          address
              + ": cannot use its certificate files ("
              + e.getMessage()
              + "): they must be PEM, and a key must start with BEGIN PRIVATE KEY, as"
              + " `openssl pkey` writes it");
    }
    return options;
  }

  private static Optional<File> readable(RedisAddress address, String parameter) {
    Optional<File> file = address.tlsFile(parameter);
    if (file.isPresent() && !(file.get().isFile() && file.get().canRead())) {
      throw PrepageException.usage(
          address + ": cannot read " + parameter + "=" + file.get() + ": name a PEM file");
    }
    return file;
  }
}
