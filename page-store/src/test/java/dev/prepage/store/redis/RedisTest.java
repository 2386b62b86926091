package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri.Host;
import io.lettuce.core.RedisClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisTest {
  private static final byte[] KEY = "key".getBytes(UTF_8);

  private static final int TLS_PORT = RedisServer.freePort();
  private static TlsFiles tls;
  private static RedisServer server;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    tls = TlsFiles.create(folder);
    server = RedisServer.start(tls.config(TLS_PORT, "user ann on >hunter2 ~* +get +set"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Redis connect(String uri) {
    return Redis.connect(RedisAddress.parse(uri, "PREPAGE_TEST_PASSWORD"));
  }

  private static void assertUsable(Redis redis) {
    assertThat(redis.await(redis.commands().set(KEY, KEY))).isEqualTo("OK");
    assertThat(redis.await(redis.commands().get(KEY))).isEqualTo(KEY);
  }

  private static void assertUsable(String uri) {
    try (Redis redis = connect(uri)) {
      assertUsable(redis);
    }
  }

  private static AbstractThrowableAssert<?, ?> assertRefused(String uri) {
    return assertThatThrownBy(() -> assertUsable(uri)).isInstanceOf(PrepageException.class);
  }

  @Test
  void selectsTheDatabase() {
    assertUsable(server.uri() + "/3");

    assertThat(server.sync().info("keyspace")).contains("db3:keys=1");
  }

  @Test
  void connectsToValkey() {
    try (RedisServer valkey = RedisServer.startValkey()) {
      assertUsable(valkey.uri());
    }
  }

  @Test
  void connectingNeedsNoPermission() {
    server.sync().aclLogReset();

    assertUsable(server.uri().replace("//", "//ann:hunter2@"));

    assertThat(server.sync().aclLog()).isEmpty();
  }

  @Test
  void namesADeniedCommand() {
    try (Redis redis = connect(server.uri().replace("//", "//ann:hunter2@"))) {
      assertThatThrownBy(() -> redis.await(redis.commands().unlink(KEY)))
          .hasMessageContainingAll(server.uri(), "unlink", "ACL")
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void saysWhereAPasswordGoes() {
    try (RedisServer locked = RedisServer.start("requirepass hunter2")) {
      assertUsable(locked.uri().replace("//", "//:hunter2@"));
      assertRefused(locked.uri()).hasMessageContainingAll("needs a password", "TEST_PASSWORD");
      assertRefused(locked.uri().replace("//", "//:hunter3@"))
          .hasMessageContaining("refused the user or the password")
          .hasMessageNotContaining("hunter");
    }
  }

  @Test
  void trustsOnlyTheNamedCaAndHost() {
    assertUsable(tls.uri(TLS_PORT));
    assertRefused("rediss://127.0.0.1:" + TLS_PORT).hasMessageContaining("cacert=FILE");
    assertRefused(tls.uri(TLS_PORT).replace("127.0.0.1", "localhost"))
        .hasMessageContaining("certificate check");
  }

  @Test
  void presentsAClientCertificate() {
    server.sync().configSet("tls-auth-clients", "yes");
    try {
      assertUsable(tls.uri(TLS_PORT) + "&cert=" + tls.certificate() + "&key=" + tls.key());
      assertRefused(tls.uri(TLS_PORT)).hasMessageContaining("cert=FILE&key=FILE");
    } finally {
      server.sync().configSet("tls-auth-clients", "no");
    }
  }

  @Test
  void namesMistakesWithTls(@TempDir Path folder) throws Exception {
    Path notPem = Files.writeString(folder.resolve("ca.txt"), "hello");

    assertRefused("redis://127.0.0.1:" + TLS_PORT).hasMessageContaining("rediss://");
    assertRefused(tls.uri(server.port()) + "&timeout=500ms").hasMessageContaining("TLS");
    assertRefused(tls.uri(TLS_PORT) + "&cert=" + tls.certificate() + "&key=" + notPem)
        .hasMessageContaining("BEGIN PRIVATE KEY");
    assertRefused(tls.uri(TLS_PORT) + "x").hasMessageContaining("cannot read cacert=");
    assertRefused("rediss://127.0.0.1:" + TLS_PORT + "?cacert=" + notPem)
        .hasMessageContaining("PEM");
  }

  @Test
  void failsOnAClosedPortAndOnASilentOne() throws Exception {
    String uri;
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      uri = "redis://127.0.0.1:" + silent.getLocalPort();
      assertRefused(uri + "?timeout=300ms").hasMessageContaining("did not answer in time");
    }
    assertRefused(uri).hasMessageContainingAll(uri, "cannot be reached");
  }

  @Test
  void outlivesARestartButNotAnOutage() {
    try (RedisServer own = RedisServer.start();
        Redis redis = connect(own.uri() + "?timeout=3s");
        Redis once = Redis.connectOnce(own.address())) {
      own.restart();
      Eventually.holds("it is back", () -> redis.await(redis.commands().ping()).equals("PONG"));
      assertThatThrownBy(() -> assertUsable(once))
          .matches(failure -> Redis.isConnectionFailure((PrepageException) failure));

      own.kill();
      assertThatThrownBy(() -> assertUsable(redis)).hasMessageContaining(own.uri());
    }
  }

  @Test
  void doesNotBlameTheConnectionForAFaultInHandlingAReply() {
    try (Redis redis = connect(server.uri())) {
      var handled = redis.commands().ping().thenApply(pong -> pong.charAt(9));

      assertThatThrownBy(() -> redis.await(handled))
          .hasMessageContainingAll("unexpected failure", "IndexOutOfBoundsException")
          .matches(failure -> !Redis.isConnectionFailure((PrepageException) failure));
    }
  }

  @Test
  void leavesNoThreadsBehind() {
    server.sync().ping();
    List<Thread> before = clientThreads();

    for (int round = 0; round < 5; round++) {
      assertUsable(server.uri());
      assertRefused(server.uri() + "/99");
    }

    Eventually.holds("its threads end", () -> before.containsAll(clientThreads()));
  }

  private static List<Thread> clientThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("lettuce-"))
        .toList();
  }

  @Test
  void leavesAnApplicationsConnectionOpen() {
    try (RedisClient client = RedisClient.create(server.uri());
        var connection = client.connect(ByteArrayCodec.INSTANCE)) {
      try (Redis redis = Redis.over(connection)) {
        assertUsable(redis);
      }
      assertThat(connection.sync().ping()).isEqualTo("PONG");
    }
  }

  @Test
  void followsSentinelToTheNewPrimary() {
    try (RedisSentinel sentinel = RedisSentinel.start();
        Redis redis = connect(sentinel.uri())) {
      sentinel.failOver();

      assertUsable(redis);
      assertThat(sentinel.sync().get("key")).isEqualTo("key");
      assertRefused(sentinel.uri() + "x").hasMessageContaining("no primary of that name");
      assertRefused(sentinel.sentinel().uri()).hasMessageContaining("is a Sentinel");
    }
  }

  @Test
  void recognisesAClusterOverTls() {
    int port = RedisServer.freePort();
    try (RedisCluster cluster =
            RedisCluster.start(
                1, 0, tls.config(port, "tls-cluster yes", "cluster-announce-ip 127.0.0.1"));
        Redis redis = connect(tls.uri(port))) {
      assertUsable(redis);
      assertThat(redis.isCluster()).isTrue();
      assertThat(redis.primaries().stream().map(RedisNode::name))
          .isEqualTo(List.of("127.0.0.1:" + port));
      assertThat(cluster.sync().get("key")).isEqualTo("key");
    }
  }

  @Test
  void aNodeThatAnnouncesItsAddressIsCheckedAgainstTheUsersName(@TempDir Path folder)
      throws Exception {
    TlsFiles named = TlsFiles.create(folder, "DNS:localhost");
    int port = RedisServer.freePort();
    String uri = named.uri(port).replace("127.0.0.1", "localhost");
    try (RedisCluster cluster =
            RedisCluster.start(
                1, 0, named.config(port, "tls-cluster yes", "cluster-announce-ip 127.0.0.1"));
        Redis redis = connect(uri)) {
      assertUsable(redis);
      assertThat(cluster.sync().get("key")).isEqualTo("key");
      var node = redis.primaries().get(0).clusterHost().orElseThrow();
      assertThat(node.name()).isEqualTo("127.0.0.1");
      try (Redis direct = Redis.connectOnce(RedisAddress.parse(uri, "UNSET").node(node))) {
        assertUsable(direct);
      }
      assertRefused(named.uri(port)).hasMessageContaining("certificate check");
    }
  }

  @Test
  void aHostNameDoesNotStandForAnother(@TempDir Path folder) throws Exception {
    TlsFiles named = TlsFiles.create(folder, "DNS:cache.invalid");
    int port = RedisServer.freePort();
    try (RedisServer other = RedisServer.start(named.config(port))) {
      RedisAddress given =
          RedisAddress.parse(named.uri(port).replace("127.0.0.1", "cache.invalid"), "UNSET");

      Redis.connectOnce(given.node(new Host("127.0.0.1", port))).close();
      assertThatThrownBy(() -> Redis.connectOnce(given.node(new Host("localhost", port))))
          .hasMessageContaining("certificate check");
      assertThat(other.isRunning()).isTrue();
    }
  }

  @Test
  void aClusterHasOnlyDatabaseZero() {
    try (RedisServer valkey =
        RedisServer.startValkey(
            "cluster-enabled yes",
            "cluster-port " + RedisServer.freePort(),
            "cluster-databases 4")) {
      assertRefused(valkey.uri() + "/2").hasMessageEndingWith("only database 0: leave out /2");
    }
  }

  @Test
  void connectsThroughAProxyWithoutHelloAndInfo() {
    try (RedisServer proxy =
        RedisServer.start("rename-command HELLO \"\"", "rename-command INFO \"\"")) {
      assertUsable(proxy.uri());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http://host, starts with redis://",
    "redis://host/posts, database number",
    "redis://host?verifyPeer=NONE, no parameter",
    "redis://host?cacert=ca.pem, rediss",
    "rediss://host?cert=c.pem, key=FILE",
    "redis://host?timeout=soon, timeout=30s",
    "redis://host?room=10, room=10GB",
    "redis-sentinel://host, #mymaster"
  })
  void refusesAWrongUriBeforeConnecting(String uri, String advice) {
    assertThatThrownBy(() -> RedisAddress.parse(uri, "UNSET")).hasMessageContaining(advice);
  }
}
