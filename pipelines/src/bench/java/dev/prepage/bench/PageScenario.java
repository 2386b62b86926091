package dev.prepage.bench;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;

/** {@code ./run page} as a whole process, against the same two GETs on a default JVM. */
final class PageScenario implements Scenario {
  /** The least that a Lettuce program can do to print a page. */
  public static final class TwoGets {
    public static void main(String[] args) {
      try (RedisClient client = RedisClient.create(args[0])) {
        RedisCommands<String, String> redis = client.connect().sync();
        System.out.println(redis.get("prepage:feed:" + redis.get("prepage:{feed}:current") + ":1"));
      }
      System.exit(0);
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.warmLauncher();
    bench.fromEmpty(bench.buildFeed(bench.feed(bench.size(1_000_000))));
    String uri = bench.redis().uri();
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("Two GETs, Lettuce, default JVM", bench.java(TwoGets.class, uri)::run);
    contenders.put(
        "./run page",
        Program.of(Bench.CHECKOUT.resolve("run"), "page", "feed", "--redis", uri)::run);
    Table.ofUsage("Page 1", bench.inTurn(contenders));
  }
}
