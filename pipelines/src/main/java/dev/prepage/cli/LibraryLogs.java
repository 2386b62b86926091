package dev.prepage.cli;

import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.Slf4JLoggerFactory;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The logs of Beam, Flink, Lettuce and Jetty, which go to standard error when asked for. */
final class LibraryLogs {
  static final String VARIABLE = "PREPAGE_LOG";

  private LibraryLogs() {}

  static void configure(@Nullable String asked) {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", level(asked));
    System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
    // PostgreSQL's driver would print warnings that only repeat its errors.
    System.setProperty("java.util.logging.config.file", "/dev/null");
    // Netty would otherwise print its own warnings and stack traces through java.util.logging.
    InternalLoggerFactory.setDefaultFactory(Slf4JLoggerFactory.INSTANCE);
  }

  private static String level(@Nullable String asked) {
    String level = asked == null ? "" : asked.toLowerCase(Locale.ROOT);
    return switch (level) {
      case "", "off" -> "off";
      case "error", "warn", "info" -> level;
      // Never trace, at which Lettuce prints the bytes that it sends, passwords too.
      default -> "debug";
    };
  }
}
