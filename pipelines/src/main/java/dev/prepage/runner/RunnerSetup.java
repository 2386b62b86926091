package dev.prepage.runner;

import dev.prepage.runs.Sizes;
import org.apache.beam.sdk.Pipeline;

/** A runner that is ready for a build's pipelines. */
interface RunnerSetup extends AutoCloseable {
  Sizes sizes();

  /** Runs a pipeline to its end, and cancels it if interrupted. */
  void run(Pipeline pipeline, Tasks tasks) throws InterruptedException;

  @Override
  default void close() {}
}
