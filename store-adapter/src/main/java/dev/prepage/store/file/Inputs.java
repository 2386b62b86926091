package dev.prepage.store.file;

import static java.util.stream.Collectors.joining;

import dev.prepage.store.file.find.FileFinder;
import dev.prepage.store.file.pipe.Pipe;
import dev.prepage.store.file.pipe.ShellCommand;
import dev.prepage.store.file.pipe.StandardInput;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a file source takes its bytes from.
 *
 * @param arguments files, globs and folders, and {@code -} for the pipe
 * @param tempFolder takes the copy of the pipe
 */
record Inputs(List<String> arguments, Pipe pipe, Path tempFolder) {
  private static final String PIPE = FileOptions.STANDARD_INPUT;

  static Inputs of(List<String> arguments) {
    return new Inputs(arguments.stream().distinct().toList(), new StandardInput(), systemTemp());
  }

  static Inputs ofCommand(String text, Path folder) {
    return new Inputs(List.of(PIPE), new ShellCommand(text, folder), systemTemp());
  }

  Inputs copiedInto(Path folder) {
    return new Inputs(arguments, pipe, folder);
  }

  boolean hasFiles() {
    return !arguments.equals(List.of(PIPE));
  }

  boolean wouldFind(Path file) {
    try {
      return arguments.stream()
          .anyMatch(argument -> !argument.equals(PIPE) && FileFinder.wouldFind(argument, file));
    } catch (InvalidPathException e) {
      return false; // The scan says what is wrong with the name.
    }
  }

  String description() {
    return arguments.stream()
        .map(argument -> argument.equals(PIPE) ? pipe.name() : absolute(argument))
        .collect(joining(", "));
  }

  /** The caller closes the result. */
  FoundInputs find(@Nullable FileFormat format) {
    var finder = new FileFinder(format);
    var found = new FoundInputs();
    try {
      for (String argument : arguments) {
        if (argument.equals(PIPE)) {
          found.addCopy(pipe, tempFolder);
        } else {
          found.add(finder.find(argument), finder.passedOver());
        }
      }
      return found;
    } catch (RuntimeException e) {
      found.close();
      throw e;
    }
  }

  private static String absolute(String argument) {
    return new File(argument)
        .getAbsoluteFile()
        .toURI()
        .normalize()
        .getPath()
        .replaceFirst("/$", "");
  }

  private static Path systemTemp() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }
}
