package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.codec.ByteArrayCodec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A build from a Redis bucket, against a bare read of it plus the same build from a file. */
final class RedisBucketScenario implements Scenario {
  private static final String FROM_REDIS = "Build from Redis";
  private static final String FROM_FILE = "Build from a file";

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    String uri = bench.redis().uri();
    bench.warmLauncher();
    LoadScenario.load(bench, feed).with("--key", "id").run();
    Program fromRedis =
        bench.prepage("build", uri, "--bucket", "post:", "--name", "feed", "--sort", "updated_at");

    var contenders = new LinkedHashMap<String, Callable<Double>>();
    contenders.put(FROM_REDIS, () -> secondsOf(bench, fromRedis));
    contenders.put(FROM_FILE, () -> secondsOf(bench, bench.buildFeed(feed)));
    contenders.put("Bare pipelined SCAN and MGET", () -> secondsOfBareRead(uri, count));
    Map<String, List<Double>> results = bench.inTurn(contenders);

    var table = new Table(Table.text(count) + " entries", "Wall s");
    results.forEach((name, runs) -> table.row(name, Bench.median(runs)));
    double build = Bench.median(results.remove(FROM_REDIS));
    double sum = results.values().stream().mapToDouble(Bench::median).sum();
    table.row("The first against the sum of the rest", build / sum);
  }

  private static double secondsOf(Bench bench, Program build) throws Exception {
    double seconds = build.run().wall();
    bench.prepage("drop", "feed").run();
    return seconds;
  }

  /** In this JVM and after connecting, so that it pays for no start-up. */
  private static double secondsOfBareRead(String uri, long expected) throws Exception {
    try (RedisClient client = RedisClient.create(uri)) {
      var redis = client.connect(ByteArrayCodec.INSTANCE).async();
      ScanArgs arguments = ScanArgs.Builder.limit(2_000).match("post:*".getBytes(UTF_8));
      long start = System.nanoTime();
      long read = 0;
      for (var ahead = redis.scan(arguments); ahead != null; ) {
        KeyScanCursor<byte[]> batch = ahead.get();
        ahead = batch.isFinished() ? null : redis.scan(batch, arguments);
        if (!batch.getKeys().isEmpty()) {
          read += redis.mget(batch.getKeys().toArray(byte[][]::new)).get().size();
        }
      }
      if (read < expected) {
        throw new IllegalStateException("the bare read found only " + read + " keys");
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
