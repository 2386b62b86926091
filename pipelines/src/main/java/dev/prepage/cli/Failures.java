package dev.prepage.cli;

import dev.prepage.model.Causes;
import dev.prepage.model.PrepageException;
import java.util.Optional;

/** Turns whatever was thrown into one message and an exit code. */
final class Failures {
  private static final String DEBUG_VARIABLE = "PREPAGE_DEBUG";

  private Failures() {}

  /** Prints the message, and returns the exit code. */
  static int report(Console console, Throwable thrown) {
    PrepageException failure = explain(thrown);
    console.message(failure.getMessage());
    if (System.getenv(DEBUG_VARIABLE) != null) {
      thrown.printStackTrace(console.err());
    }
    return exitCode(failure.kind());
  }

  static int exitCode(PrepageException.Kind kind) {
    return switch (kind) {
      case FAILED -> 1;
      case USAGE -> 2;
      case REFUSED -> 3;
      case BUSY -> 4;
      case NOT_FOUND -> 5;
    };
  }

  static PrepageException explain(Throwable thrown) {
    Optional<PrepageException> known = Causes.find(thrown, PrepageException.class);
    if (known.isPresent()) {
      // Messages about usage quote arguments, and a URI may stand where it does not belong.
      return known.get().kind() == PrepageException.Kind.USAGE
          ? PrepageException.usage(withoutPasswords(known.get().getMessage()))
          : known.get();
    }
    if (Causes.find(thrown, OutOfMemoryError.class).isPresent()) {
      return PrepageException.failed(
          "Java ran out of memory with a heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; give it more, for example with JAVA_OPTS=-Xmx2g",
          thrown);
    }
    return PrepageException.failed(
        "unexpected failure: "
            + withoutPasswords(Causes.root(thrown).toString())
            + " (set "
            + DEBUG_VARIABLE
            + "=1 to see where)",
        thrown);
  }

  /** Masks credentials in a text that was not written with care, such as an echoed argument. */
  static String withoutPasswords(String text) {
    return text.replaceAll("://\\S*@", "://***@")
        .replaceAll(":(?!//)[^\\s:@']+@", ":***@")
        .replaceAll("(?i)(password|pwd)=[^&\\s']+", "$1=***");
  }
}
