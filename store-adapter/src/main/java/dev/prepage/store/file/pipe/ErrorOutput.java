package dev.prepage.store.file.pipe;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Passes a command's standard error on, up to the shell's first message. The shell quotes the
 * command, over any number of lines, so of its messages only some known words are kept.
 */
final class ErrorOutput {
  static final String SHELL_NAME = "prepage-shell";

  private static final long MILLIS_TO_FINISH = 1_000;
  private static final Pattern KNOWN_WORDS =
      Pattern.compile(
          "command not found|No such file or directory|Permission denied|syntax error"
              + "|unexpected EOF|unbound variable");

  private final Thread thread;
  private volatile @Nullable String complaint;

  private ErrorOutput(BufferedReader lines) {
    thread = new Thread(() -> pass(lines), "prepage-command-errors");
    thread.setDaemon(true);
  }

  static ErrorOutput forward(BufferedReader lines) {
    var output = new ErrorOutput(lines);
    output.thread.start();
    return output;
  }

  /** Waits for the last lines, and returns what the shell complained of. */
  Optional<String> finish() throws InterruptedException {
    thread.join(MILLIS_TO_FINISH);
    return Optional.ofNullable(complaint);
  }

  private void pass(BufferedReader lines) {
    try (lines) {
      boolean shellSpoke = false;
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.contains(SHELL_NAME + ":")) {
          shellSpoke = true;
          Matcher words = KNOWN_WORDS.matcher(line);
          complaint = words.find() ? words.group() : complaint;
        } else if (!shellSpoke) {
          System.err.println(line);
        }
      }
    } catch (IOException e) {
      // The command has ended, and its exit status says how.
    }
  }
}
