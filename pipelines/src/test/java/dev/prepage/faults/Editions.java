package dev.prepage.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Editions of one bucket. Each has another order and says which it is, so a mix of two shows. */
final class Editions {
  static final int ENTRIES = 800;

  /** Further entries that never change, so that compact generations have blocks to share. */
  static final int ARCHIVED = 300;

  static final String ARCHIVE = "archive";
  private static final String BODY = "x".repeat(600);

  private Editions() {}

  static Path write(Path folder, Shape shape, int edition) {
    int count = ENTRIES + (shape == Shape.COMPACT ? ARCHIVED : 0);
    return write(
        folder.resolve(edition + ".jsonl"),
        IntStream.range(0, count).mapToObj(id -> entry(id, id < ENTRIES ? edition : 0)).toList());
  }

  /** One entry of about 4 MB. */
  static Path writeLarge(Path folder) {
    return write(
        folder.resolve("large.jsonl"), List.of(entry(0, 0).replace(BODY, BODY.repeat(7000))));
  }

  private static Path write(Path file, List<String> lines) {
    try {
      return Files.write(file, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static int rank(int id, int edition) {
    return (id + 37 * edition) % ENTRIES;
  }

  /** One large group, and enough small ones for a second page of the directory. */
  static String author(int id) {
    return id >= ENTRIES ? ARCHIVE : "a:" + (id % 2 == 0 ? 0 : id % 220);
  }

  private static String entry(int id, int edition) {
    return "{\"id\":"
        + id
        + ",\"edition\":"
        + edition
        + ",\"rank\":"
        + rank(id, edition)
        + ",\"author\":\""
        + author(id)
        + "\",\"body\":\""
        + BODY
        + "\"}";
  }
}
