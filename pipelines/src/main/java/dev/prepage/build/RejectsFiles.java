package dev.prepage.build;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Keeps a list of rejects from replacing a file that has another purpose. */
final class RejectsFiles {
  private static final byte[] START_OF_A_LIST = "{\"place\":\"".getBytes(StandardCharsets.UTF_8);

  private RejectsFiles() {}

  /**
   * Refuses the listing's rejects file unless it is new, empty or an earlier list of rejects.
   *
   * @param others the listings that the build has besides
   * @param isInput whether the build reads a file, or would once it exists
   */
  static void check(Listing listing, List<Listing> others, Predicate<Path> isInput) {
    Path file = listing.rejects().orElse(null);
    if (file == null) {
      return;
    }
    if (isInput.test(file)) {
      throw PrepageException.usage("--rejects " + file + " is among the files to read");
    }
    try {
      for (Listing other : others) {
        Path theirs = other.rejects().orElse(null);
        if (theirs != null && target(theirs).equals(target(file))) {
          throw PrepageException.usage("each listing needs a \"rejects\" file of its own");
        }
      }
      if (Files.isDirectory(file)) {
        throw PrepageException.usage("--rejects " + file + " is a folder: name a file");
      }
      if (Files.isRegularFile(file) && Files.size(file) > 0 && !listsRejects(file)) {
        throw PrepageException.usage(
            "--rejects "
                + file
                + " would replace a file that is not a list of rejects: name a new file");
      }
    } catch (IOException e) {
      throw IoFailures.cannot("tell whether " + file + " may be replaced", e);
    }
  }

  private static Path target(Path file) throws IOException {
    return Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath().normalize();
  }

  private static boolean listsRejects(Path file) throws IOException {
    // The first bytes rule out most other files, whose one document might not fit in memory.
    try (InputStream in = Files.newInputStream(file)) {
      if (!Arrays.equals(in.readNBytes(START_OF_A_LIST.length), START_OF_A_LIST)) {
        return false;
      }
    }
    try (var lines =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(file.toFile())) {
      while (lines.hasNextValue()) {
        JsonNode line = lines.nextValue();
        if (line.size() != 2
            || !line.path("place").isTextual()
            || !line.path("cause").isTextual()) {
          return false;
        }
      }
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}
