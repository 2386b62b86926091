package dev.prepage.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.model.PrepageException;
import dev.prepage.model.PrepageException.Kind;
import dev.prepage.steps.Steps;
import dev.prepage.steps.Supervisor;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlinkSetupTest {
  private static final CountDownLatch TASK_STARTED = new CountDownLatch(1);
  private static final CountDownLatch TASK_STOPPED = new CountDownLatch(1);
  private static final SerializableFunction<String, String> REFUSING =
      value -> {
        throw PrepageException.refused("line 3 is broken");
      };

  @Test
  void aClusterNeedsATempLocation() {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> FlinkSetup.open(options(masterAtAFreePort()), false, 1))
        .withMessageContaining("--temp-location")
        .returns(Kind.USAGE, PrepageException::kind);
  }

  @Test
  void anUnreachableClusterIsNamed() {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> FlinkSetup.open(options(masterAtAFreePort()), true, 1))
        .withMessageContaining("cannot reach the Flink cluster at 127.0.0.1:")
        .withMessageContaining("refused")
        .returns(Kind.FAILED, PrepageException::kind);
  }

  @Test
  void aClusterFailsAJobThatGetsNoSlotAndDoesNotRetryAVerdict(@TempDir Path folder)
      throws Exception {
    try (var cluster = new StandaloneFlink(folder)) {
      String[] submit = {"--flinkMaster=" + cluster.address(), "--tempLocation=" + folder};
      System.setProperty("prepage.flink.patience", "1");
      try {
        assertThatExceptionOfType(PrepageException.class)
            .isThrownBy(() -> run(REFUSING, submit))
            .withMessageContaining("no free slot");
      } finally {
        System.clearProperty("prepage.flink.patience");
      }
      Eventually.holds(
          "the job is cancelled",
          () -> cluster.get("/overview").get("jobs-cancelled").asInt() == 1);

      cluster.addTaskManagers(1, Map.of());
      assertRefusalArrives(submit);
      for (JsonNode job : cluster.get("/jobs").get("jobs")) {
        JsonNode failures = cluster.get("/jobs/" + job.get("id").asText() + "/exceptions");
        assertThat(failures.at("/exceptionHistory/entries")).hasSizeLessThan(2);
      }
    }
  }

  @Test
  void anEmbeddedTasksFailureKeepsItsMessageAndKind() {
    assertRefusalArrives();
  }

  @Test
  void anInterruptCancelsTheJob() throws Exception {
    SerializableFunction<String, String> endless =
        value -> {
          try {
            TASK_STARTED.countDown();
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            TASK_STOPPED.countDown();
          }
          return value;
        };
    var thrown = new CompletableFuture<Throwable>();
    var launcher = new Thread(() -> thrown.complete(catchThrowable(() -> run(endless))));
    launcher.start();
    assertThat(TASK_STARTED.await(2, TimeUnit.MINUTES)).isTrue();
    launcher.interrupt();
    assertThat(thrown.get(2, TimeUnit.MINUTES)).isInstanceOf(InterruptedException.class);
    assertThat(TASK_STOPPED.getCount()).isZero();
  }

  private static void assertRefusalArrives(String... arguments) {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> run(REFUSING, arguments))
        .withMessage("line 3 is broken")
        .returns(Kind.REFUSED, PrepageException::kind);
  }

  private static void run(SerializableFunction<String, String> step, String... arguments)
      throws InterruptedException {
    PipelineOptions options = options(arguments);
    // The supervisor stays open, so that only Flink can stop the task.
    var steps = new Steps(new Supervisor(amount -> {}));
    try (FlinkSetup flink = FlinkSetup.open(options, true, 1)) {
      Pipeline pipeline = Pipeline.create(options);
      pipeline.apply("Seed", steps.begin(List.of("x"))).apply("Work", steps.map(step));
      flink.run(pipeline, Tasks.large(1));
    }
  }

  private static PipelineOptions options(String... arguments) {
    return PipelineOptionsFactory.fromArgs(arguments).create();
  }

  private static String masterAtAFreePort() {
    return "--flinkMaster=127.0.0.1:" + RedisServer.freePort();
  }
}
