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
  private static final int MOST_WAITING_TASKS = 32;

  private final DirectOptions options;
  private final boolean threadsGiven;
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
    threadsGiven = isAmong(given, "--targetParallelism");
    threads = threadsGiven ? Math.max(1, options.getTargetParallelism()) : usualThreads;
  }

  /** The direct runner charges several milliseconds for a task. */
  @Override
  public Sizes sizes() {
    return Sizes.forTasks(threads);
  }

  @Override
  public void run(Pipeline pipeline, Tasks tasks) throws InterruptedException {
    // The runner spins on a thread that has no task.
    options.setTargetParallelism(Math.min(tasks.count(), threadsFor(tasks)));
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

  /**
   * Small tasks mostly wait for Redis, so as many run at once as fit in the memory of large ones.
   */
  private int threadsFor(Tasks tasks) {
    long fitting = (long) threads * sizes().runBytes() / Math.max(1, tasks.mostBytes());
    return threadsGiven ? threads : (int) Math.max(threads, Math.min(fitting, MOST_WAITING_TASKS));
  }

  private static boolean isAmong(List<String> given, String option) {
    return given.stream().anyMatch(argument -> argument.startsWith(option));
  }
}
