package dev.prepage.bench;

import dev.prepage.temp.ObjectStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;

/** A build on embedded Flink whose temp files are in an object store, quick or slow to answer. */
final class ObjectStoreScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(10_000_000);
    Program build =
        bench
            .buildFeed(bench.feed(count), "--runner", "flink")
            .env("PREPAGE_CLASSPATH", Bench.CHECKOUT.resolve("pipelines/target/test-classes"));
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    for (int delay : List.of(0, 20)) {
      Program delayed = build.with("--temp-location", ObjectStore.uri(bench.scratch(), delay));
      contenders.put(delay + " ms for each open", () -> bench.fromEmpty(delayed));
    }
    Table.ofUsage(Table.text(count) + " entries", bench.inTurn(contenders));
  }
}
