package dev.prepage.temp;

import dev.prepage.model.PrepageException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.FileSystems;

/** Names temp folders and their files. */
public final class TempNames {
  private static final Pattern BUILD_FOLDER =
      Pattern.compile(".*[/\\\\]prepage-build-[0-9a-f]{32}");

  private TempNames() {}

  /** Prefers /var/tmp, because /tmp is often kept in memory. */
  public static String defaultParent() {
    String chosen = System.getenv("TMPDIR");
    if (chosen != null && !chosen.isEmpty()) {
      return chosen;
    }
    return Files.isWritable(Path.of("/var/tmp"))
        ? "/var/tmp"
        : System.getProperty("java.io.tmpdir");
  }

  /** A name that no other task or attempt has. */
  public static String newFile(String kind) {
    return kind + "-" + randomHex();
  }

  static String newFolder(String parent) {
    String base = resolve(parent);
    return base + (base.endsWith("/") ? "" : "/") + "prepage-build-" + randomHex() + randomHex();
  }

  static boolean isBuildFolder(String location) {
    return BUILD_FOLDER.matcher(location).matches();
  }

  static boolean isUri(String location) {
    return location.contains("://");
  }

  private static String resolve(String parent) {
    try {
      if (parent.regionMatches(true, 0, "file:", 0, "file:".length())) {
        return Path.of(URI.create(parent)).toString();
      }
      if (!isUri(parent) || parent.startsWith("/")) {
        return Path.of(parent).toAbsolutePath().toString();
      }
      FileSystems.matchNewResource(parent, true);
      return parent;
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage(
          "cannot use this --temp-location: "
              + e.getMessage()
              + ". Give a folder, or the URI of a Beam file system that is on the class path");
    }
  }

  private static String randomHex() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
  }
}
