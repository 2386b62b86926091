package dev.prepage.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real Flink cluster on loopback: a JobManager and TaskManagers, each a process. */
public final class StandaloneFlink implements AutoCloseable {
  private static final String SETTINGS =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 1
      taskmanager.cpu.cores: 1
      taskmanager.memory.task.heap.size: 768m
      taskmanager.memory.task.off-heap.size: 256m
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.network.min: 64m
      taskmanager.memory.network.max: 64m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      heartbeat.interval: 500 ms
      web.refresh-interval: 50 ms
      """;

  /** What a cluster lacks, and so has to receive with the job. */
  private static final String NOT_FLINKS = ".*(beam-|prepage|lettuce|/netty-|classes$)[^/]*";

  private final int restPort = RedisServer.freePort();
  private final Path folder;
  private final Map<String, Process> processes = new ConcurrentHashMap<>();
  private final Thread killAtExit =
      new Thread(() -> processes.values().forEach(Process::destroyForcibly));

  /** Starts the JobManager alone, with its files in the folder. */
  public StandaloneFlink(Path folder) throws IOException {
    this.folder = folder;
    Files.writeString(
        folder.resolve("config.yaml"),
        SETTINGS
            + ("rest.port: " + restPort + "\n")
            + ("jobmanager.rpc.port: " + RedisServer.freePort() + "\n")
            + ("io.tmp.dirs: '" + folder + "'\n")
            + ("web.tmpdir: '" + folder + "'\n"));
    Runtime.getRuntime().addShutdownHook(killAtExit);
    start(
        "jobmanager",
        "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
        Map.of());
    Eventually.holds("the JobManager answers", () -> taskManagers() == 0);
  }

  public String address() {
    return "127.0.0.1:" + restPort;
  }

  /** Starts TaskManagers of one slot with these variables, and waits until they have joined. */
  public void addTaskManagers(int count, Map<String, String> variables) throws IOException {
    for (int i = 0; i < count; i++) {
      String name = "taskmanager" + processes.size();
      start(name, "org.apache.flink.runtime.taskexecutor.TaskManagerRunner", variables);
    }
    Eventually.holds("the TaskManagers join", () -> taskManagers() == liveTaskManagers());
  }

  public long liveTaskManagers() {
    return processes.values().stream().filter(Process::isAlive).count() - 1;
  }

  /** Returns the job that lost a running task, or null if no task runs. */
  public String killABusyTaskManager() throws IOException {
    for (JsonNode job : get("/jobs").get("jobs")) {
      String path = "/jobs/" + job.get("id").asText();
      if (!isRunning(job)) {
        continue;
      }
      for (JsonNode vertex : get(path).get("vertices")) {
        if (vertex.at("/tasks/RUNNING").asInt() == 0) {
          continue;
        }
        for (JsonNode task : get(path + "/vertices/" + vertex.get("id").asText()).get("subtasks")) {
          if (isRunning(task)) {
            processes.get(task.get("taskmanager-id").asText()).destroyForcibly().onExit().join();
            return job.get("id").asText();
          }
        }
      }
    }
    return null;
  }

  /** An answer of the REST API. */
  public JsonNode get(String path) throws IOException {
    try (InputStream in = URI.create("http://" + address() + path).toURL().openStream()) {
      return new ObjectMapper().readTree(in);
    }
  }

  @Override
  public void close() {
    processes.values().forEach(process -> process.destroyForcibly().onExit().join());
    Runtime.getRuntime().removeShutdownHook(killAtExit);
  }

  private static boolean isRunning(JsonNode jobOrTask) {
    return jobOrTask.get("status").asText().equals("RUNNING");
  }

  private int taskManagers() {
    try {
      return get("/overview").get("taskmanagers").asInt();
    } catch (IOException notUpYet) {
      return -1;
    }
  }

  private void start(String name, String mainClass, Map<String, String> variables)
      throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.matches(NOT_FLINKS))
            .collect(Collectors.joining(File.pathSeparator));
    Path checkout = Path.of(System.getProperty("prepage.checkout"));
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + checkout.resolve("pipelines/src/package/lib/flink/jvm.options"));
    command.addAll(List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-Djava.io.tmpdir=" + folder, "-cp", classPath, mainClass));
    command.addAll(List.of("--configDir", folder.toString(), "-Dtaskmanager.resource-id=" + name));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.redirectOutput(folder.resolve(name + ".log").toFile());
    builder.environment().putAll(variables);
    processes.put(name, builder.start());
  }
}
