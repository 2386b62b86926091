package dev.prepage.runner;

import dev.prepage.model.Background;
import dev.prepage.model.Causes;
import dev.prepage.model.PrepageException;
import dev.prepage.runs.Sizes;
import dev.prepage.steps.Steps;
import dev.prepage.steps.Supervisor;
import dev.prepage.temp.TempNames;
import dev.prepage.temp.TempStore;
import dev.prepage.temp.ValueFile;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Runs a build's pipelines, and turns however they fail into one {@link PrepageException}. */
public final class Pipelines implements AutoCloseable {
  private static final long HEAP_PER_WORKER = 200L << 20;

  /** Lays out a pipeline whose output has one result for each listing, keyed by its number. */
  @FunctionalInterface
  public interface Graph<T> {
    PCollection<KV<Integer, T>> expand(PBegin begin, Steps steps);
  }

  private final PipelineOptions options;
  private final RunnerSetup runner;
  private final LongConsumer progress;
  private volatile @Nullable PrepageException stopped;

  /** Starts loading Beam on another thread, which takes as long as a small build's own work. */
  public static void loadEarly() {
    var unused = Background.start(PipelineOptionsFactory::create);
  }

  public static Pipelines direct(List<String> beamOptions, LongConsumer progress) {
    PipelineOptions options = parse(beamOptions);
    return new Pipelines(options, new DirectSetup(options, beamOptions, localWorkers()), progress);
  }

  /** A cluster requires that the user has chosen the temp location. */
  public static Pipelines onFlink(
      List<String> beamOptions, boolean tempLocationGiven, LongConsumer progress) {
    PipelineOptions options = parse(beamOptions);
    try {
      return new Pipelines(
          options, FlinkSetup.open(options, tempLocationGiven, localWorkers()), progress);
    } catch (NoClassDefFoundError e) {
      throw PrepageException.usage(
          "running on Flink needs beam-runners-flink-2.0 on the class path");
    }
  }

  private Pipelines(PipelineOptions options, RunnerSetup runner, LongConsumer progress) {
    this.options = options;
    this.runner = runner;
    this.progress = progress;
  }

  /** The sizes that suit the runner. */
  public Sizes sizes() {
    return runner.sizes();
  }

  /** Makes local tasks fail with this, now and from now on. May be called from any thread. */
  public void stop(PrepageException reason) {
    stopped = reason;
  }

  /**
   * Runs a pipeline to its end, and returns each listing's result. Beam gives no collection back to
   * a launcher, so they come through temp files. When this returns or throws, no task of the
   * pipeline still runs in this JVM.
   */
  public <T extends Serializable> List<T> run(
      int listings, Tasks tasks, TempStore temp, Graph<T> graph) {
    List<ValueFile<T>> results =
        Stream.generate(() -> new ValueFile<T>(TempNames.newFile("result")))
            .limit(listings)
            .toList();
    try (var supervisor = new Supervisor(this::advance)) {
      var steps = new Steps(supervisor);
      Pipeline pipeline = Pipeline.create(options);
      graph.expand(pipeline.begin(), steps).apply("Save the results", steps.save(results, temp));
      runner.run(pipeline, tasks);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explain(e);
    } catch (RuntimeException e) {
      throw explain(e);
    }
    return results.stream().map(result -> result.load(temp)).toList();
  }

  @Override
  public void close() {
    runner.close();
  }

  private static PipelineOptions parse(List<String> arguments) {
    PipelineOptions options;
    try {
      options = PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage("Beam refuses the options after --: " + e.getMessage());
    }
    FileSystems.setDefaultPipelineOptions(options);
    return options;
  }

  private static int localWorkers() {
    Runtime jvm = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(jvm.availableProcessors(), jvm.maxMemory() / HEAP_PER_WORKER));
  }

  private void advance(long amount) {
    PrepageException reason = stopped;
    if (reason != null) {
      throw reason;
    }
    if (amount > 0) {
      progress.accept(amount);
    }
  }

  private PrepageException explain(Exception failure) {
    if (stopped != null) {
      return stopped;
    }
    Causes.find(failure, OutOfMemoryError.class)
        .ifPresent(
            error -> {
              throw error;
            });
    return Causes.find(failure, PrepageException.class)
        .orElseGet(
            () -> PrepageException.failed("the pipeline failed: " + Causes.root(failure), failure));
  }
}
