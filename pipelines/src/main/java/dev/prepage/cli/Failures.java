package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import java.util.Objects;

/** Turns whatever was thrown into one message and an exit code. */
final class Failures {
  private static final String DEBUG_VARIABLE = "PREPAGE_DEBUG";
  private static final int CAUSES_FOLLOWED = 20;

  private Failures() {}

  /** Prints the message, and returns the exit code. */
  static int report(Console console, Throwable thrown) {
    PrepageException failure = explain(thrown);
    console.message(failure.getMessage());
    if (System.getenv(DEBUG_VARIABLE) != null) {
      thrown.printStackTrace(console.err());
    }
    return failure.kind().exitCode();
  }

  static PrepageException explain(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; depth < CAUSES_FOLLOWED; depth++) {
      if (cause instanceof PrepageException known) {
        // Messages about usage quote arguments, and a URI may stand where it does not belong.
        return known.kind() == PrepageException.Kind.USAGE
            ? PrepageException.usage(withoutPasswords(known.getMessage()))
            : known;
      }
      if (cause instanceof OutOfMemoryError) {
        return PrepageException.failed(
            "Java ran out of memory with a heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB; give it more, for example with JAVA_OPTS=-Xmx2g",
            thrown);
      }
      cause = Objects.requireNonNullElse(cause.getCause(), cause);
    }
    return PrepageException.failed(
        "unexpected failure: "
            + withoutPasswords(cause.toString())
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
