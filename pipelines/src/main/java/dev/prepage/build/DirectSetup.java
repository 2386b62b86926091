package dev.prepage.build;

import dev.prepage.background.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's direct runner, set up for real work instead of for finding faults in tests. */
final class DirectSetup {
  private DirectSetup() {}

  /** Sets the options that are not among those given, and returns how many threads to use. */
  static int configure(PipelineOptions beamOptions, List<String> given, int usualThreads) {
    DirectOptions options = beamOptions.as(DirectOptions.class);
    options.setRunner(DirectRunner.class);
    options.setBlockOnRun(false);
    if (!isAmong(given, "--enforceImmutability")) {
      options.setEnforceImmutability(false);
    }
    if (!isAmong(given, "--enforceEncodability")) {
      options.setEnforceEncodability(false);
    }
    return isAmong(given, "--targetParallelism")
        ? Math.max(1, options.getTargetParallelism())
        : usualThreads;
  }

  static boolean checksEncoding(PipelineOptions options) {
    return options.as(DirectOptions.class).isEnforceEncodability();
  }

  /**
   * Runs a pipeline, and cancels it if interrupted. Beam looks for the end only every 25 ms, so
   * this returns as soon as the results are delivered, and leaves the runner to wind down.
   */
  static void run(Pipeline pipeline, int threads, CompletableFuture<Void> delivered)
      throws InterruptedException, ExecutionException {
    pipeline.getOptions().as(DirectOptions.class).setTargetParallelism(threads);
    PipelineResult result = pipeline.run();
    try {
      CompletableFuture.anyOf(delivered, Background.start(result::waitUntilFinish)).get();
    } finally {
      if (!delivered.isDone() && !result.getState().isTerminal()) {
        ((DirectRunner.DirectPipelineResult) result).cancel();
      }
    }
  }

  private static boolean isAmong(List<String> given, String option) {
    return given.stream().anyMatch(argument -> argument.startsWith(option));
  }
}
