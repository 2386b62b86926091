package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.serve.PageServer;
import dev.prepage.serve.ServeOptions;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves the listings until the process is stopped. */
@Command(
    name = "serve",
    description = "Serves the listings over HTTP, read-only, with a page for browsing them at /.",
    footerHeading = "%nExamples:%n",
    footer = {"  prepage serve --port 8080", "  curl http://127.0.0.1:8080/listings/news/pages/1"})
final class ServeCommand implements Runnable {
  private static final Duration REDIS_TIMEOUT = Duration.ofSeconds(5);

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The port (default 8080); 0 takes any free one.")
  int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The address to listen on (default 127.0.0.1). Whoever reaches it can read every listing.")
  String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "A name besides localhost to answer under on loopback, such as a proxy's.")
  List<String> allowedHosts = new ArrayList<>();

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      description = "A web site whose scripts may read the listings, as in https://example.com.")
  List<String> allowedOrigins = new ArrayList<>();

  @Option(
      names = "--cache-mb",
      paramLabel = "MB",
      description = "Keeps this much of the most used pages in memory (default: none).")
  int cacheMegabytes;

  @Mixin RedisOptions options;

  private final Console console;

  ServeCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    ServeOptions settings = settings();
    try (Redis redis =
            Redis.connect(PageStore.redisOf(options.address()).withDefaultTimeout(REDIS_TIMEOUT));
        PageServer server =
            PageServer.start(redis, options.prefix(), settings, console.err()::println)) {
      console.err().println("Serving " + server.uri() + " (Ctrl-C stops)");
      server.join();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private ServeOptions settings() {
    if (port < 0 || port > 65_535) {
      throw PrepageException.usage("--port must be from 0 to 65535, not " + port);
    }
    long heap = Runtime.getRuntime().maxMemory();
    long mostMegabytes = (heap >> 20) / 2;
    if (cacheMegabytes < 0 || cacheMegabytes > mostMegabytes) {
      throw PrepageException.usage(
          "--cache-mb must be from 0 to "
              + mostMegabytes
              + ", half the Java heap, not "
              + cacheMegabytes);
    }
    long cacheBytes = (long) cacheMegabytes << 20;
    return new ServeOptions(
        host,
        port,
        allowedHosts,
        allowedOrigins,
        cacheBytes,
        (heap - cacheBytes) / 4,
        REDIS_TIMEOUT);
  }
}
