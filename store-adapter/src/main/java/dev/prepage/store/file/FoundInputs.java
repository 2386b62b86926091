package dev.prepage.store.file;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import dev.prepage.model.time.DurationText;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.pipe.Pipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of one scan, in input order. Closing it removes the copy of a pipe. */
final class FoundInputs implements AutoCloseable {
  private final List<ListedFile> files = new ArrayList<>();
  private @Nullable ListedFile newest;
  private @Nullable Path copy;
  private long passedOver;

  void add(List<ListedFile> found, long passedOverSoFar) {
    for (ListedFile file : found) {
      files.add(file);
      newest = newest == null || file.modified().isAfter(newest.modified()) ? file : newest;
    }
    passedOver = passedOverSoFar;
  }

  void addCopy(Pipe pipe, Path folder) {
    try {
      copy = Files.createTempFile(folder, "prepage-input-", "");
      pipe.copyTo(copy);
      files.add(
          ListedFile.of(pipe.name(), copy, Files.readAttributes(copy, BasicFileAttributes.class)));
    } catch (IOException e) {
      throw IoFailures.cannot("copy " + pipe.name() + " into " + folder, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw PrepageException.failed("interrupted while reading " + pipe.name(), e);
    }
  }

  List<ListedFile> files() {
    return files;
  }

  long passedOver() {
    return passedOver;
  }

  /** A pipe's copy does not count: it is new however old its content is. */
  Optional<Instant> newestTime() {
    return Optional.ofNullable(newest).map(ListedFile::modified);
  }

  void refuseIfOlderThan(Duration limit) {
    String option = "--max-source-age " + DurationText.of(limit);
    if (newest == null) {
      throw PrepageException.refused("there is no input file, so none is within " + option);
    }
    if (Duration.between(newest.modified(), Instant.now()).compareTo(limit) > 0) {
      throw PrepageException.refused(
          "the newest input file, %s, was written at %s and is older than %s: check its exporter"
              .formatted(newest.name(), newest.modified().truncatedTo(ChronoUnit.SECONDS), option));
    }
  }

  @Override
  public void close() {
    try {
      if (copy != null) {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw IoFailures.cannot("remove " + copy, e);
    }
  }
}
