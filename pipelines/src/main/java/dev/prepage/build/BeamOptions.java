package dev.prepage.build;

import dev.prepage.background.Background;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.jspecify.annotations.Nullable;

/**
 * Makes Beam's options. On loading, Beam registers every kind of option on the class path, which is
 * a tenth of a small build's time, and serves only to parse options or send them to a cluster.
 */
public final class BeamOptions {
  private static @Nullable CompletableFuture<?> loadedWithoutRegistering;

  private static final class WithoutRegistrars extends ClassLoader {
    WithoutRegistrars() {
      super(BeamOptions.class.getClassLoader());
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return name.endsWith(PipelineOptionsRegistrar.class.getName())
          ? Collections.emptyEnumeration()
          : super.getResources(name);
    }
  }

  private BeamOptions() {}

  /**
   * Starts loading Beam on another thread, and leaves registering to the first build that needs it.
   * Only for a JVM in which nothing else uses Beam.
   */
  public static synchronized void loadEarly() {
    loadedWithoutRegistering =
        Background.start(
            () -> {
              Thread.currentThread().setContextClassLoader(new WithoutRegistrars());
              return PipelineOptionsFactory.create();
            });
  }

  static synchronized PipelineOptions parse(List<String> arguments, Runner runner) {
    if (loadedWithoutRegistering != null && (runner != Runner.DIRECT || !arguments.isEmpty())) {
      loadedWithoutRegistering.join();
      loadedWithoutRegistering = null;
      PipelineOptionsFactory.resetCache();
    }
    try {
      return PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage("Beam refuses the options after --: " + e.getMessage());
    }
  }
}
