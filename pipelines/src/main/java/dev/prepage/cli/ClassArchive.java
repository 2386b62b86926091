package dev.prepage.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the class-data sharing archive that later runs of a command start from.
 *
 * <p>Where {@code ARCHIVE} is missing, the launcher has the JVM list the classes that it loads in
 * {@code ARCHIVE.pid}, and names that file in a property. The launcher cannot finish the job, as
 * the JVM replaces it in order to receive its signals.
 */
final class ClassArchive {
  private static final Duration ARCHIVES_KEPT = Duration.ofDays(30);
  private static final Duration DRAFTS_KEPT = Duration.ofMinutes(10);
  private static final String OUR_FILES = "{build,load,put,remove,page,locate,status}-[0-9]*.jsa*";
  private static final Set<String> UNTYPICAL =
      Set.of("-h", "--help", "-V", "--version", "--dry-run");
  private static final Set<Integer> STOPPED_BY_A_SIGNAL = Set.of(129, 130, 137, 143);

  private final InputStream classes;
  private final Path archive;
  private final Path draft;
  private @Nullable Process dump;
  private boolean abandoned;

  private ClassArchive(Path classList) throws IOException {
    classes = Files.newInputStream(classList);
    // The JVM writes on to the nameless file, so nothing stays however the command ends.
    Files.delete(classList);
    archive = Path.of(classList.toString().replaceFirst("\\.\\d+$", ""));
    draft = Path.of(classList + ".draft");
  }

  /** The archive that the launcher asks for, unless this run would load too little for it. */
  static Optional<ClassArchive> askedFor(String... args) {
    String classList = System.getProperty("prepage.classes");
    try {
      return classList == null
          ? Optional.empty()
          : Optional.of(new ClassArchive(Path.of(classList)))
              .filter(archive -> Stream.of(args).noneMatch(UNTYPICAL::contains));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** To be called after a command succeeded, since a failed one loads too little. */
  void save() {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(this::abandon));
      if (!Files.exists(archive)) {
        write();
      }
      removeOldFiles();
    } catch (IOException | IllegalStateException e) {
      // The command has done its work, or the JVM is stopping. The next one runs without an
      // archive.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void write() throws IOException, InterruptedException {
    byte[] list = classes.readAllBytes();
    Process writer = startDump();
    try (OutputStream input = writer.getOutputStream()) {
      input.write(list);
    }
    finish(writer.waitFor());
  }

  private synchronized Process startDump() throws IOException {
    checkNotAbandoned();
    dump =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xshare:dump",
                "-Xmx1g",
                "-XX:SharedClassListFile=/dev/stdin",
                "-XX:SharedArchiveFile=" + draft,
                "-cp",
                System.getProperty("java.class.path"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    return dump;
  }

  private synchronized void finish(int exit) throws IOException {
    checkNotAbandoned();
    if (STOPPED_BY_A_SIGNAL.contains(exit)) {
      return;
    }
    if (exit != 0) {
      // An empty archive tells the launcher not to try again.
      Files.deleteIfExists(draft);
      Files.createFile(draft);
    }
    Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
  }

  private void checkNotAbandoned() {
    if (abandoned) {
      throw new IllegalStateException("the JVM is stopping");
    }
  }

  private synchronized void abandon() {
    abandoned = true;
    try {
      if (dump != null) {
        dump.destroyForcibly().waitFor();
      }
      Files.deleteIfExists(draft);
    } catch (IOException | InterruptedException e) {
      // A later run removes old drafts.
    }
  }

  /**
   * Old archives, which a command that still needs one writes again, and the drafts of runs that
   * were killed.
   */
  private void removeOldFiles() throws IOException {
    try (var files = Files.newDirectoryStream(archive.resolveSibling("."), OUR_FILES)) {
      for (Path file : files) {
        Duration kept = file.toString().contains(".jsa.") ? DRAFTS_KEPT : ARCHIVES_KEPT;
        Instant written = Files.getLastModifiedTime(file, NOFOLLOW_LINKS).toInstant();
        if (written.isBefore(Instant.now().minus(kept))) {
          Files.delete(file);
        }
      }
    }
  }
}
