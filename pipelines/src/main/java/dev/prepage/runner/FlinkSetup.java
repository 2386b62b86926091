package dev.prepage.runner;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import dev.prepage.runs.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.construction.resources.PipelineResources;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Runs a build's pipelines on Flink, embedded or on a cluster. */
final class FlinkSetup implements RunnerSetup {
  private static final String EMBEDDED = "[local]";

  private final Path folder;
  private final @Nullable FlinkCluster cluster;

  /**
   * Points the options at Flink, and checks that a cluster answers.
   *
   * @param tempLocationGiven whether the user chose the temp location, as a cluster requires
   * @param localWorkers how many tasks this JVM has room for
   */
  static FlinkSetup open(PipelineOptions beamOptions, boolean tempLocationGiven, int localWorkers) {
    FlinkPipelineOptions options = beamOptions.as(FlinkPipelineOptions.class);
    boolean embedded =
        List.of(EMBEDDED, FlinkPipelineOptions.AUTO).contains(options.getFlinkMaster());
    if (!embedded && !tempLocationGiven) {
      throw PrepageException.usage(
          "a Flink cluster needs --temp-location: a folder or an object store that this machine"
              + " and every TaskManager can read and write");
    }
    Configuration given = givenConfiguration(options.getFlinkConfDir());
    options.setRunner(FlinkRunner.class);
    options.setAttachedMode(false);
    FlinkCluster cluster = embedded ? null : FlinkCluster.connect(options.getFlinkMaster(), given);
    if (options.getParallelism() < 1) {
      options.setParallelism(cluster == null ? localWorkers : cluster.slots());
    }
    if (embedded) {
      options.setFlinkMaster(EMBEDDED);
    } else if (options.getFilesToStage() == null) {
      options.setFilesToStage(filesToStage(options));
    }
    try {
      return new FlinkSetup(options, given, cluster);
    } catch (IOException e) {
      throw IoFailures.cannot("write Flink's settings to a temp file", e);
    }
  }

  private FlinkSetup(
      FlinkPipelineOptions options, Configuration given, @Nullable FlinkCluster cluster)
      throws IOException {
    this.cluster = cluster;
    folder = Files.createTempDirectory("prepage-flink");
    Configuration settings = cluster == null ? embeddedDefaults(folder) : clusterDefaults();
    settings.addAll(given);
    FlinkJob.listenIn(settings);
    // Beam takes Flink's settings only as a file.
    Files.write(
        folder.resolve(GlobalConfiguration.FLINK_CONF_FILENAME),
        ConfigurationUtils.convertConfigToWritableLines(settings, true));
    options.setFlinkConfDir(folder.toString());
  }

  @Override
  public Sizes sizes() {
    return Sizes.ON_A_CLUSTER;
  }

  @Override
  public void run(Pipeline pipeline, Tasks tasks) throws InterruptedException {
    FlinkJob.submit(pipeline).await(cluster);
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
    FileUtils.deleteDirectoryQuietly(folder.toFile());
  }

  private static Configuration givenConfiguration(@Nullable String folder) {
    try {
      return folder == null || folder.isEmpty()
          ? GlobalConfiguration.loadConfiguration()
          : GlobalConfiguration.loadConfiguration(folder);
    } catch (RuntimeException e) {
      throw PrepageException.usage("cannot read Flink's config.yaml: " + e.getMessage());
    }
  }

  private static Configuration embeddedDefaults(Path folder) {
    var settings = new Configuration();
    // Left alone, embedded Flink accepts jobs from the network.
    for (String address :
        List.of(
            "rest.address",
            "rest.bind-address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host")) {
      settings.setString(address, "localhost");
    }
    settings.setString("io.tmp.dirs", folder.toString());
    settings.setString("web.tmpdir", folder.toString());
    return settings;
  }

  /** The attempts outlast the 50 seconds that Flink may take to notice a lost TaskManager. */
  private static Configuration clusterDefaults() {
    var settings = new Configuration();
    settings.setString("restart-strategy.type", "exponential-delay");
    settings.setString("restart-strategy.exponential-delay.max-backoff", "10 s");
    settings.setString("restart-strategy.exponential-delay.attempts-before-reset-backoff", "12");
    return settings;
  }

  /** The class path, less what a cluster has already. */
  private static List<String> filesToStage(PipelineOptions options) {
    return PipelineResources.detectClassPathResourcesToStage(
            FlinkSetup.class.getClassLoader(), options)
        .stream()
        .filter(file -> !String.valueOf(Path.of(file).getFileName()).matches("flink-.*\\.jar"))
        .toList();
  }
}
