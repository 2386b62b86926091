package dev.prepage.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import org.apache.beam.sdk.Pipeline;

/** A build of 100 entries against a Beam pipeline that does nothing. */
final class StartUpScenario implements Scenario {
  /** The least that a Beam program can do. */
  public static final class EmptyPipeline {
    public static void main(String[] args) {
      Pipeline.create().run().waitUntilFinish();
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.warmLauncher();
    Path feed = bench.feed(100);
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("Prepage", () -> bench.fromEmpty(bench.buildFeed(feed)));
    contenders.put("An empty Beam pipeline, default JVM", bench.java(EmptyPipeline.class)::run);
    Table.ofUsage("100 entries", bench.inTurn(contenders));
  }
}
