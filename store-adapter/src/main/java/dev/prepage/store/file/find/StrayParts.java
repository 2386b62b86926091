package dev.prepage.store.file.find;

import static java.util.stream.Collectors.toSet;

import dev.prepage.model.PrepageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Refuses a file that a folder would pass over, although its name makes it part of the data. */
final class StrayParts {
  private static final Set<String> PACKED =
      Set.of(
          "", "gz", "zst", "bz2", "xz", "lz4", "lzo", "lzma", "br", "z", "snappy", "deflate", "zip",
          "7z", "tar", "tgz", "parquet", "avro", "orc");
  private static final Set<String> UNFINISHED = Set.of("tmp", "temp", "new", "part", "partial");
  private static final Pattern ABOUT_DATA =
      Pattern.compile(
          "bak|backup|old|orig|disabled|example|sample|schema|swp|lock|log|md|meta(data)?|idx|index"
              + "|done|ok|crc|md5(sum)?|sha\\d*(sum)?|sig|asc|.*~");

  private final Pattern dataEnding;
  private final Set<Path> read;
  private final Set<String> stems;
  private final Set<String> series;

  StrayParts(List<Path> read, Set<String> dataEndings) {
    this.read = Set.copyOf(read);
    dataEnding = Pattern.compile("\\.(" + String.join("|", dataEndings) + ")[._-]");
    stems = read.stream().map(StrayParts::stem).collect(toSet());
    series = stems.stream().map(StrayParts::seriesOf).collect(toSet());
  }

  void refuseIfPart(Path file) {
    if (isPart(file)) {
      throw PrepageException.refused(
          file
              + " is named like a part of the data, but its folder does not give it by that name:"
              + " unpack or rename it, move it away, or name the files to read with a glob");
    }
  }

  private boolean isPart(Path file) {
    String name = FileNames.lowerCaseName(file);
    String ending = FileNames.ending(name);
    if (dataEnding.matcher(name).find()) {
      return !ABOUT_DATA.matcher(ending).matches() && !replacesReadFile(file, ending);
    }
    // Such as part-2.parquet beside part-1.json; part-1.parquet would be a copy.
    String stem = stem(file);
    return PACKED.contains(ending) && !stems.contains(stem) && series.contains(seriesOf(stem));
  }

  /** A new version that is still being written leaves the old one whole. */
  private boolean replacesReadFile(Path file, String ending) {
    String name = String.valueOf(file.getFileName());
    return UNFINISHED.contains(ending)
        && read.contains(file.resolveSibling(name.substring(0, name.lastIndexOf('.'))));
  }

  private static String stem(Path file) {
    return FileNames.lowerCaseName(file).split("\\.", 2)[0];
  }

  /** What the names of numbered parts share. */
  private static String seriesOf(String stem) {
    return stem.replaceFirst("\\d.*", "0");
  }
}
