package dev.prepage.runner;

import dev.prepage.model.PrepageException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo;

/** Watches a cluster, since Flink itself waits minutes for a JobManager or for a free slot. */
final class FlinkCluster implements AutoCloseable {
  private static final String PATIENCE_PROPERTY = "prepage.flink.patience";
  private static final long REPLY_SECONDS = 10;
  private static final List<ExecutionState> AT_WORK =
      List.of(ExecutionState.DEPLOYING, ExecutionState.INITIALIZING, ExecutionState.RUNNING);

  private final Duration patience = Duration.ofSeconds(Long.getLong(PATIENCE_PROPERTY, 30));
  private final String address;
  private final RestClusterClient<String> client;
  private final int slots;
  private long lastSignOfWork;
  private long finishedTasks;

  static FlinkCluster connect(String address, Configuration given) {
    var settings = new Configuration(given);
    URI uri = parse(address);
    settings.set(RestOptions.ADDRESS, uri.getHost());
    settings.set(RestOptions.PORT, uri.getPort() < 0 ? given.get(RestOptions.PORT) : uri.getPort());
    settings.set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
    RestClusterClient<String> client = null;
    try {
      client = new RestClusterClient<>(settings, address);
      return new FlinkCluster(
          address, client, reply(client.getClusterOverview()).getNumSlotsTotal());
    } catch (Exception e) {
      if (client != null) {
        client.close();
      }
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw unreachable(address, e);
    }
  }

  private FlinkCluster(String address, RestClusterClient<String> client, int slots) {
    this.address = address;
    this.client = client;
    this.slots = slots;
  }

  /** At least one, for a cluster that starts its TaskManagers on demand. */
  int slots() {
    return Math.max(1, slots);
  }

  void noteSignOfWork() {
    lastSignOfWork = System.nanoTime();
  }

  /** Throws once the job has gone too long without a task at work. */
  void checkProgress(JobID job) throws InterruptedException {
    PrepageException stalled;
    try {
      JobDetailsInfo details = reply(client.getJobDetails(job));
      long finished = tasksIn(details, List.of(ExecutionState.FINISHED));
      if (finished != finishedTasks || tasksIn(details, AT_WORK) > 0) {
        finishedTasks = finished;
        noteSignOfWork();
      }
      stalled = noFreeSlot();
    } catch (ExecutionException | TimeoutException e) {
      stalled = unreachable(address, e);
    }
    if (System.nanoTime() - lastSignOfWork > patience.toNanos()) {
      throw stalled;
    }
  }

  @Override
  public void close() {
    client.close();
  }

  private static long tasksIn(JobDetailsInfo details, List<ExecutionState> states) {
    return details.getJobVertexInfos().stream()
        .flatMap(vertex -> states.stream().map(s -> vertex.getTasksPerState().getOrDefault(s, 0)))
        .mapToLong(Integer::longValue)
        .sum();
  }

  private static <T> T reply(CompletableFuture<T> request)
      throws InterruptedException, ExecutionException, TimeoutException {
    return request.get(REPLY_SECONDS, TimeUnit.SECONDS);
  }

  private static URI parse(String address) {
    try {
      URI uri = URI.create("http://" + address.trim().replaceFirst("^https?://", ""));
      if (uri.getHost() != null && uri.getUserInfo() == null && uri.getPort() <= 0xffff) {
        return uri;
      }
    } catch (IllegalArgumentException e) {
      // The message below says what is expected.
    }
    throw PrepageException.usage("--flinkMaster takes the JobManager's REST address, as HOST:PORT");
  }

  private PrepageException noFreeSlot() {
    return PrepageException.failed(
        "the Flink cluster at %s had no free slot for %s s. Start a TaskManager, or wait longer with JAVA_OPTS=-D%s=SECONDS"
            .formatted(address, patience.toSeconds(), PATIENCE_PROPERTY));
  }

  private static PrepageException unreachable(String address, Exception cause) {
    String why = cause instanceof TimeoutException ? "no reply" : FlinkJob.rootMessage(cause);
    return PrepageException.failed(
        "cannot reach the Flink cluster at %s (%s). Check that --flinkMaster is the JobManager's REST address"
            .formatted(address, why),
        cause);
  }
}
