package dev.prepage.runner;

import dev.prepage.model.Causes;
import dev.prepage.model.PrepageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.beam.sdk.Pipeline;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One submitted pipeline. Beam's own result can either be cancelled or name a failure's cause. */
final class FlinkJob {
  private static final long CANCEL_SECONDS = 20;
  private static final ThreadLocal<JobClient> SUBMITTED = new ThreadLocal<>();

  /** Flink creates this by name, and calls it on the thread that submits. */
  public static final class Listener implements JobListener {
    @Override
    public void onJobSubmitted(@Nullable JobClient client, @Nullable Throwable failure) {
      SUBMITTED.set(client);
    }

    @Override
    public void onJobExecuted(@Nullable JobExecutionResult result, @Nullable Throwable failure) {}
  }

  private final JobClient client;
  private final CompletableFuture<JobExecutionResult> result;

  private FlinkJob(JobClient client) {
    this.client = client;
    result = client.getJobExecutionResult();
  }

  static void listenIn(Configuration settings) {
    var listeners = new ArrayList<>(settings.get(DeploymentOptions.JOB_LISTENERS, List.of()));
    listeners.add(Listener.class.getName());
    settings.set(DeploymentOptions.JOB_LISTENERS, listeners);
  }

  /** On a thread of its own, since an interrupted submission could leave a job nobody cancels. */
  static FlinkJob submit(Pipeline pipeline) {
    try {
      return CompletableFuture.supplyAsync(
              () -> {
                pipeline.run();
                return new FlinkJob(Objects.requireNonNull(SUBMITTED.get()));
              },
              task -> new Thread(task, "flink-submit").start())
          .join();
    } catch (CompletionException e) {
      throw explain("Flink did not accept the job", e);
    }
  }

  void await(@Nullable FlinkCluster cluster) throws InterruptedException {
    if (cluster != null) {
      cluster.noteSignOfWork();
    }
    try {
      while (!endsWithinASecond()) {
        if (cluster != null) {
          cluster.checkProgress(client.getJobID());
        }
      }
    } finally {
      cancelUnlessEnded();
    }
  }

  private boolean endsWithinASecond() throws InterruptedException {
    try {
      result.get(1, TimeUnit.SECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw explain("the Flink job " + client.getJobID() + " failed", e);
    }
  }

  /** Waits for the end, so that no task writes on while the build cleans up. */
  private void cancelUnlessEnded() {
    if (!result.isDone()) {
      client
          .cancel()
          .thenCompose(cancelled -> result)
          .orTimeout(CANCEL_SECONDS, TimeUnit.SECONDS)
          .handle((ended, failure) -> true)
          .join();
    }
  }

  private static PrepageException explain(String what, Throwable failure) {
    return ExceptionUtils.findSerializedThrowable(
            failure, PrepageException.class, FlinkJob.class.getClassLoader())
        .orElseGet(() -> PrepageException.failed(what + ": " + rootMessage(failure), failure));
  }

  static String rootMessage(Throwable failure) {
    Throwable root = Causes.root(failure);
    return Objects.toString(root.getMessage(), root.toString()).lines().findFirst().orElse("");
  }
}
