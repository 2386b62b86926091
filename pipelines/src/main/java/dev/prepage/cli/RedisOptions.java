package dev.prepage.cli;

import dev.prepage.store.pages.PageStoreAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where pages are. Every command takes them. */
final class RedisOptions {
  private static final String LOCAL_REDIS = "redis://127.0.0.1:6379";

  // Not picocli's default value, which would expand the password's ${...} and show it in help.
  @Option(
      names = "--redis",
      paramLabel = "URI",
      description =
          "The Redis that holds the pages (default: PREPAGE_REDIS, else " + LOCAL_REDIS + ").")
  private @Nullable String uri;

  @Option(
      names = "--prefix",
      paramLabel = "TEXT",
      description = "What every key there starts with (default: PREPAGE_PREFIX, else prepage).")
  private String prefix = variable("PREPAGE_PREFIX", PageStoreAddress.DEFAULT_PREFIX);

  PageStoreAddress address() {
    return PageStoreAddress.of(uri != null ? uri : variable("PREPAGE_REDIS", LOCAL_REDIS), prefix);
  }

  String prefix() {
    return prefix;
  }

  private static String variable(String name, String otherwise) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }
}
