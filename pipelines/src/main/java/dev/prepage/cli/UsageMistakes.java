package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** How options are parsed, and how a mistake in them is told without echoing a password. */
final class UsageMistakes {
  private static final int MAX_TYPOS = 2;

  private UsageMistakes() {}

  static CommandLine configure(CommandLine commandLine) {
    // An argument such as @modified is a field, not a file of further arguments.
    return commandLine.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  static PrepageException of(ParameterException mistake) {
    if (mistake instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      return PrepageException.usage(Failures.withoutPasswords(describe(unmatched)));
    }
    if (mistake.getCause() instanceof PrepageException known) {
      return known;
    }
    String message =
        String.valueOf(mistake.getMessage())
            .replaceAll("is not an? (int|long)$", "is not a whole number, or is too large");
    return PrepageException.usage(Failures.withoutPasswords(message));
  }

  /** Names only the first stray argument: what follows a mistyped option may be a password. */
  private static String describe(UnmatchedArgumentException mistake) {
    String first = mistake.getUnmatched().get(0);
    CommandLine command = mistake.getCommandLine();
    boolean atRoot = command.getParent() == null;
    if (!first.startsWith("-")) {
      return atRoot
          ? "unknown command '" + first + "'" + suggestion(first, command.getSubcommands().keySet())
          : "unexpected argument '" + first + "'";
    }
    String name = first.split("=", 2)[0];
    return "unknown option '"
        + name
        + "'"
        + (atRoot
            ? "; a command's options come after the command"
            : suggestion(name, command.getCommandSpec().optionsMap().keySet()));
  }

  /** Offers the name that is fewest keystrokes from a mistyped one, if any is close. */
  static String suggestion(String mistyped, Collection<String> names) {
    return names.stream()
        .filter(name -> editDistance(mistyped, name) <= MAX_TYPOS)
        .min(Comparator.comparingInt(name -> editDistance(mistyped, name)))
        .map(name -> "; did you mean " + name + "?")
        .orElse("");
  }

  private static int editDistance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
