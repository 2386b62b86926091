package dev.prepage.build;

import dev.prepage.model.PrepageException;
import dev.prepage.plan.Sizes;
import dev.prepage.steps.Packing;
import dev.prepage.steps.Steps;
import dev.prepage.steps.Watch;
import dev.prepage.temp.TempFolder;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.PBegin;
import org.jspecify.annotations.Nullable;

/** Runs a build's pipelines, and turns however they fail into one {@link PrepageException}. */
final class Pipelines implements AutoCloseable {
  private static final long HEAP_PER_WORKER = 200L << 20;

  private final PipelineOptions options;
  private final @Nullable FlinkSetup flink;
  private final int threads;
  private final BuildListener listener;
  private volatile @Nullable PrepageException stopped;

  Pipelines(
      Runner runner, List<String> beamOptions, boolean tempLocationGiven, BuildListener listener) {
    this.listener = listener;
    Steps.warmUp();
    options = BeamOptions.parse(beamOptions, runner);
    FileSystems.setDefaultPipelineOptions(options);
    flink = runner == Runner.FLINK ? openFlink(options, tempLocationGiven) : null;
    threads = flink == null ? DirectSetup.configure(options, beamOptions, localWorkers()) : 0;
  }

  Sizes sizes(TempFolder temp, boolean useSpareHeap) {
    return flink == null
        ? Sizes.inOneJvm(threads, temp.isLocal(), useSpareHeap ? spareHeap() : 0)
        : Sizes.ON_A_CLUSTER;
  }

  /** Whether the launcher and the tasks can hand each other objects without serializing them. */
  boolean sharesValues() {
    return flink == null && !DirectSetup.checksEncoding(options);
  }

  /** Makes local tasks fail with this, now and from now on. May be called from any thread. */
  void stop(PrepageException reason) {
    stopped = reason;
  }

  /**
   * When this returns or throws, no task of the pipeline still runs in this JVM.
   *
   * @param tasks how many its main step has; the direct runner spins on a thread that has none
   */
  void run(int tasks, BiConsumer<PBegin, Watch> graph) {
    try (Packing packing = sharesValues() ? Packing.byReference() : Packing.serializing();
        var watch = new Watch(this::advance, packing)) {
      Pipeline pipeline = Pipeline.create(options);
      graph.accept(pipeline.begin(), watch);
      if (flink != null) {
        flink.run(pipeline);
      } else {
        DirectSetup.run(pipeline, Math.min(tasks, threads), watch.delivered());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explain(e);
    } catch (ExecutionException | RuntimeException e) {
      throw explain(e);
    }
  }

  @Override
  public void close() {
    if (flink != null) {
      flink.close();
    }
  }

  private static FlinkSetup openFlink(PipelineOptions options, boolean tempLocationGiven) {
    try {
      return FlinkSetup.open(options, tempLocationGiven, localWorkers());
    } catch (NoClassDefFoundError e) {
      throw PrepageException.usage(
          "running on Flink needs beam-runners-flink-2.0 on the class path");
    }
  }

  private static int localWorkers() {
    Runtime jvm = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(jvm.availableProcessors(), jvm.maxMemory() / HEAP_PER_WORKER));
  }

  private long spareHeap() {
    long heap = Runtime.getRuntime().maxMemory();
    return Math.max(0, Math.min(heap / 2, heap - threads * HEAP_PER_WORKER));
  }

  private void advance(long amount) {
    PrepageException reason = stopped;
    if (reason != null) {
      throw reason;
    }
    if (amount > 0) {
      listener.advanced(amount);
    }
  }

  private PrepageException explain(Exception failure) {
    if (stopped != null) {
      return stopped;
    }
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PrepageException known) {
        return known;
      }
      if (cause instanceof OutOfMemoryError error) {
        throw error;
      }
      root = cause;
    }
    return PrepageException.failed("the pipeline failed: " + root, failure);
  }
}
