package dev.prepage.live;

import dev.prepage.cli.Cli;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Injects faults into a live listing under {@link Traffic}, and keeps count of what goes wrong. */
public final class LiveCampaign {
  private static final String TIMEOUT = "?timeout=3s";

  private final Random random;
  private final Path folder;
  private final Map<String, Integer> injected = new TreeMap<>();
  private final List<String> wrong = new ArrayList<>();
  private Revisions revisions = new Revisions();
  private long changes;
  private long walks;

  public LiveCampaign(long seed, Path folder) {
    random = new Random(seed);
    this.folder = folder;
  }

  public Map<String, Integer> injected() {
    return injected;
  }

  /** Each starts with lost, seen again, torn or leaked. */
  public List<String> wrong() {
    return wrong;
  }

  public long changes() {
    return changes;
  }

  public long walks() {
    return walks;
  }

  /** Each kind of fault comes once before any comes again. */
  public void onServer(int count) {
    try (RedisServer server = RedisServer.start("appendonly yes", "appendfsync always");
        var writers = new FaultProxy(server);
        var builds = new FaultProxy(server)) {
      var faults = new TreeMap<String, Consumer<Traffic>>();
      faults.put("connections cut", traffic -> writers.cut());
      faults.put(
          "reply to a change lost",
          traffic -> writers.insteadOfReply(FaultProxy.word("change"), writers::cut).join());
      faults.put(
          "Redis killed",
          traffic -> {
            server.kill();
            server.restart();
          });
      faults.put(
          "build killed",
          traffic -> {
            kill(
                builds, List.of("claim", "stage", "publish", "forget"), buildCommand(builds.uri()));
            server.sync().del("prepage:{news}:lease");
          });
      faults.put(
          "rollback killed",
          traffic -> {
            succeed(buildCommand(server.uri()));
            kill(builds, List.of("stage"), "rollback", "news", "--redis", builds.uri());
            succeed("resume", "news", "--redis", server.uri());
          });
      run(count, faults, server.uri(), writers.uri(), server::sync);
    }
  }

  public void onCluster(int count) {
    try (RedisCluster cluster = RedisCluster.start(3, 1)) {
      int slot = SlotHash.getSlot("news");
      var faults = new TreeMap<String, Consumer<Traffic>>();
      faults.put("the log's slot moved", traffic -> cluster.moveSlot(slot));
      faults.put(
          "the log's primary replaced",
          traffic -> cluster.failOver(withReplica(cluster.ownerOf(slot))));
      faults.put(
          "the log's primary killed",
          traffic -> {
            RedisServer primary = withReplica(cluster.ownerOf(slot));
            cluster.killAndFailOver(primary);
            primary.restart();
            cluster.awaitAgreement();
          });
      run(count, faults, cluster.uri(), cluster.uri(), cluster::sync);
    }
  }

  private void run(
      int count,
      Map<String, Consumer<Traffic>> faults,
      String uri,
      String trafficUri,
      Supplier<RedisClusterCommands<String, String>> redis) {
    faults.put("writer killed", traffic -> traffic.killWriter(random));
    faults.put("follower killed", Traffic::killFollower);
    faults.put(
        "build and rollback",
        traffic -> {
          succeed(buildCommand(uri));
          traffic.awaitProgress();
          succeed("rollback", "news", "--redis", uri);
          succeed("resume", "news", "--redis", uri);
        });
    revisions = new Revisions();
    succeed(buildCommand(uri));
    var traffic = new Traffic(revisions, trafficUri + TIMEOUT, redis);
    try (traffic) {
      var round = new ArrayList<String>();
      for (int n = 0; n < count; n++) {
        if (round.isEmpty()) {
          round.addAll(faults.keySet());
          Collections.shuffle(round, random);
        }
        traffic.awaitProgress();
        String fault = round.remove(0);
        faults.get(fault).accept(traffic);
        injected.merge(fault, 1, Integer::sum);
      }
      succeed(buildCommand(uri));
      traffic.awaitProgress();
    }
    wrong.addAll(traffic.wrong);
    walks += traffic.walks.get();
    changes += IntStream.range(0, traffic.changes.length()).mapToLong(traffic.changes::get).sum();
    audit(uri, redis.get());
  }

  private void audit(String uri, RedisClusterCommands<String, String> redis) {
    long rows = redis.hlen("prepage:{news}:log");
    if (redis.zcard("prepage:{news}:log-order") != rows
        || redis.zcard("prepage:{news}:overlay") > rows + 1
        || redis.exists("prepage:{news}:next-overlay") > 0) {
      wrong.add("leaked: rows beyond the log's " + rows);
    }
    succeed("drop", "news", "--redis", uri);
    redis.keys("prepage:*").forEach(key -> wrong.add("leaked: " + key));
  }

  /** The export is a moment old, and the horizon so near that changes are soon forgotten. */
  private Object[] buildCommand(String uri) {
    Instant now = Instant.now();
    Path export = Post.export(folder.resolve("posts.jsonl"), revisions.export(), now);
    String options = "--name news --key id --sort score --live --rewind 0s --allow-shrink";
    return Stream.concat(
            Stream.of("build", export, "--redis", uri, "--page-size", 5 + random.nextInt(20)),
            Stream.of(options.split(" ")))
        .toArray();
  }

  private void kill(FaultProxy proxy, List<String> moments, Object... command) {
    try {
      Process process =
          Cli.process(List.of(), command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      String moment = FaultProxy.word(moments.get(random.nextInt(moments.size())));
      var unused = proxy.before(moment, () -> process.destroyForcibly().onExit().join());
      process.onExit().join();
      proxy.mend();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static RedisServer withReplica(RedisServer primary) {
    Eventually.holds(
        "it has a replica", () -> primary.sync().info("replication").contains("=online"));
    return primary;
  }

  private static void succeed(Object... command) {
    LiveFixture.succeeded(Cli.run(command));
  }
}
