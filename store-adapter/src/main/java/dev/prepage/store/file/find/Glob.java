package dev.prepage.store.file.find;

import dev.prepage.model.PrepageException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Expands a pattern as a shell does, one name at a time; {@code **} stands for any folders. Unlike
 * a shell, it fails where it cannot see whether something matches.
 */
final class Glob {
  private static final String ANY_FOLDERS = "**";
  private static final Pattern CHOICE = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");
  private static final int MOST_CHOICES = 100_000;

  private Glob() {}

  static boolean isPattern(String text) {
    return text.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  /** The files and folders that match: at least one. A choice without wildcards must exist. */
  static List<Path> matches(String pattern) {
    var found = new ArrayList<Path>();
    for (String choice : choices(pattern)) {
      found.addAll(isPattern(choice) ? expand(Path.of(choice)) : List.of(Path.of(choice)));
    }
    if (found.isEmpty()) {
      throw PrepageException.failed("no file matches " + pattern);
    }
    return found;
  }

  /** Whether an absolute path would match, if it existed. */
  static boolean wouldMatch(String pattern, Path path) {
    return choices(pattern).stream()
        .anyMatch(choice -> matchesFrom(Path.of(choice).toAbsolutePath().normalize(), 0, path, 0));
  }

  private static boolean matchesFrom(Path pattern, int step, Path path, int depth) {
    if (step == pattern.getNameCount()) {
      return depth == path.getNameCount();
    }
    String name = pattern.getName(step).toString();
    boolean anyFolders = name.equals(ANY_FOLDERS);
    return (anyFolders && matchesFrom(pattern, step + 1, path, depth))
        || (depth < path.getNameCount()
            && (name.equals(path.getName(depth).toString())
                || matcher(path, name).matches(path.getName(depth)))
            && matchesFrom(pattern, anyFolders ? step : step + 1, path, depth + 1));
  }

  private static List<String> choices(String pattern) {
    List<String> choices = List.of(pattern);
    while (choices.stream().anyMatch(CHOICE.asPredicate())) {
      choices = choices.stream().flatMap(Glob::firstChoice).limit(MOST_CHOICES).toList();
      if (choices.size() == MOST_CHOICES) {
        throw PrepageException.usage(pattern + " has too many choices in braces");
      }
    }
    return choices;
  }

  private static Stream<String> firstChoice(String pattern) {
    Matcher braces = CHOICE.matcher(pattern);
    return braces.find()
        ? Stream.of(braces.group(1).split(",", -1))
            .map(
                one -> pattern.substring(0, braces.start()) + one + pattern.substring(braces.end()))
        : Stream.of(pattern);
  }

  private static List<Path> expand(Path pattern) {
    List<Path> found = List.of(Objects.requireNonNullElse(pattern.getRoot(), Path.of("")));
    for (Path name : pattern) {
      var next = new ArrayList<Path>();
      found.stream()
          .filter(Folders::isFolder)
          .forEach(folder -> addMatches(folder, name.toString(), next));
      found = next;
    }
    return found;
  }

  private static void addMatches(Path folder, String name, List<Path> found) {
    if (name.equals(ANY_FOLDERS)) {
      addFolders(folder, new HashSet<>(), found);
    } else if (Folders.exists(folder.resolve(name))) {
      found.add(folder.resolve(name));
    } else if (isPattern(name)) {
      PathMatcher matcher = matcher(folder, name);
      Folders.children(folder).stream()
          .filter(child -> matcher.matches(child.getFileName()))
          .forEach(found::add);
    }
  }

  private static void addFolders(Path folder, Set<Object> seen, List<Path> found) {
    if (seen.add(Folders.identity(folder))) {
      found.add(folder);
      for (Path child : Folders.children(folder)) {
        if (!FileNames.isHidden(child) && Folders.isFolder(child)) {
          addFolders(child, seen, found);
        }
      }
    }
  }

  /** A hidden name matches only a glob that starts as it does. */
  private static PathMatcher matcher(Path near, String glob) {
    try {
      PathMatcher matcher = near.getFileSystem().getPathMatcher("glob:" + glob);
      return name ->
          matcher.matches(name)
              && (!FileNames.isHidden(name) || name.toString().charAt(0) == glob.charAt(0));
    } catch (PatternSyntaxException e) {
      throw PrepageException.usage(glob + " is neither a file nor a glob: " + e.getDescription());
    }
  }
}
