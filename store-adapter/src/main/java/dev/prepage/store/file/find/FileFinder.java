package dev.prepage.store.file.find;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.FileFormat;
import dev.prepage.store.file.content.ListedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns files, globs and folders into files in input order, each once. */
public final class FileFinder {
  private final @Nullable FileFormat format;
  private final Set<Object> seen = new HashSet<>();
  private final Set<Path> passedOver = new HashSet<>();

  /** Without a format, folders give their JSON files, or their tables if they have none. */
  public FileFinder(@Nullable FileFormat format) {
    this.format = format;
  }

  /** The files that an argument stands for, less those that an earlier one gave. */
  public List<ListedFile> find(String fileGlobOrFolder) {
    // Null stands for the file that is named itself, which is read whatever it is called.
    var matches = new LinkedHashMap<Path, @Nullable List<Path>>();
    var walked = new HashSet<>();
    for (Path path : expand(fileGlobOrFolder)) {
      matches.put(path, Folders.isFolder(path) ? filesUnder(path, walked) : null);
    }
    Set<Path> chosen = choose(matches);
    var files = new ArrayList<ListedFile>();
    matches.forEach(
        (path, inside) ->
            (inside == null ? List.of(path) : inside.stream().filter(chosen::contains).toList())
                .forEach(file -> add(file, files)));
    return files;
  }

  /** How many of the folders' files were hidden, or not of the format by their names. */
  public long passedOver() {
    return passedOver.size();
  }

  /** Whether an argument gives this file, or would if it existed. */
  public static boolean wouldFind(String fileGlobOrFolder, Path file) {
    Path path = file.toAbsolutePath().normalize();
    boolean dataName = !FileNames.isHidden(path) && FileNames.formatOf(path.toString()).isPresent();
    for (Path each = path; each != null; each = dataName ? each.getParent() : null) {
      if (isSameFile(Path.of(fileGlobOrFolder), each) || Glob.wouldMatch(fileGlobOrFolder, each)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }

  private static List<Path> expand(String argument) {
    if (argument.isEmpty()) {
      throw PrepageException.usage("a source is empty; name a file, a glob or a folder");
    }
    try {
      Path path = Path.of(argument);
      return !Glob.isPattern(argument) || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
          ? List.of(path)
          : Glob.matches(argument).stream().distinct().sorted(Folders.NATURAL_ORDER).toList();
    } catch (InvalidPathException e) {
      throw PrepageException.usage(
          argument + " is not a file name in this locale; try again with LC_ALL=C.UTF-8");
    }
  }

  private List<Path> filesUnder(Path folder, Set<Object> walked) {
    var files = new ArrayList<Path>();
    walk(folder, walked, files);
    files.sort(Folders.NATURAL_ORDER);
    return files;
  }

  private void walk(Path folder, Set<Object> walked, List<Path> files) {
    if (!walked.add(Folders.identity(folder))) {
      return;
    }
    for (Path child : Folders.children(folder)) {
      if (FileNames.isHidden(child)) {
        passedOver.add(child);
      } else if (Folders.isFolder(child)) {
        walk(child, walked, files);
      } else {
        files.add(child);
      }
    }
  }

  /** Which of the folders' files to read. */
  private Set<Path> choose(Map<Path, @Nullable List<Path>> matches) {
    var inFolders = new ArrayList<Path>();
    matches.values().forEach(inside -> inFolders.addAll(inside == null ? List.of() : inside));
    boolean json =
        format == null
            ? matches.keySet().stream().anyMatch(path -> isNamed(path, true))
                || inFolders.stream().anyMatch(path -> isNamed(path, true))
                || inFolders.stream().noneMatch(path -> isNamed(path, false))
            : format == FileFormat.JSON;
    List<Path> read = inFolders.stream().filter(path -> isNamed(path, json)).toList();
    var strays = new StrayParts(read, json ? FileNames.JSON_ENDINGS : FileNames.TABLE_ENDINGS);
    Set<Path> chosen = Set.copyOf(read);
    for (Path file : inFolders) {
      if (!chosen.contains(file) && !matches.containsKey(file)) {
        if (!isNamed(file, !json)) {
          strays.refuseIfPart(file);
        }
        passedOver.add(file);
      }
    }
    return chosen;
  }

  private static boolean isNamed(Path file, boolean json) {
    return FileNames.formatOf(FileNames.lowerCaseName(file))
        .filter(named -> (named == FileFormat.JSON) == json)
        .isPresent();
  }

  private void add(Path path, List<ListedFile> files) {
    BasicFileAttributes attributes = Folders.attributes(path);
    if (!attributes.isRegularFile()) {
      throw PrepageException.usage(
          path + " is a pipe or a device: give - for standard input, or --command for a program");
    }
    if (seen.add(Folders.identity(path, attributes))) {
      files.add(ListedFile.of(path.toString(), path, attributes));
    }
  }
}
