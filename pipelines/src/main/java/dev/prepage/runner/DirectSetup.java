package dev.prepage.runner;

import dev.prepage.model.Background;
import dev.prepage.runs.Sizes;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's direct runner, set up for real work instead of for finding faults in tests. */
final class DirectSetup implements RunnerSetup {
  private final DirectOptions options;
  private final int threads;

  /** Sets the options that are not among those given. */
  DirectSetup(PipelineOptions beamOptions, List<String> given, int usualThreads) {
    options = beamOptions.as(DirectOptions.class);
    options.setRunner(DirectRunner.class);
    options.setBlockOnRun(false);
    if (!isAmong(given, "--enforceImmutability")) {
      options.setEnforceImmutability(false);
    }
    if (!isAmong(given, "--enforceEncodability")) {
      options.setEnforceEncodability(false);
    }
    threads =
        isAmong(given, "--targetParallelism")
            ? Math.max(1, options.getTargetParallelism())
            : usualThreads;
  }

  /** The direct runner charges several milliseconds for a task. */
  @Override
  public Sizes sizes() {
    return Sizes.forTasks(threads);
  }

  @Override
  public void run(Pipeline pipeline, int tasks) throws InterruptedException {
    // The runner spins on a thread that has no task.
    options.setTargetParallelism(Math.min(tasks, threads));
    var result = (DirectRunner.DirectPipelineResult) pipeline.run();
    try {
      Background.start(result::waitUntilFinish).get();
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } finally {
      if (!result.getState().isTerminal()) {
        result.cancel();
      }
    }
  }

  private static boolean isAmong(List<String> given, String option) {
    return given.stream().anyMatch(argument -> argument.startsWith(option));
  }
}
