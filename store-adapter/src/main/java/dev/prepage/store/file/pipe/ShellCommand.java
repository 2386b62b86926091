package dev.prepage.store.file.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The standard output of a shell command. Its text may hold a password, so it is never shown. */
public final class ShellCommand implements Pipe {
  private static final int SECONDS_TO_END = 3;
  private static final int FIRST_SIGNAL = 128;
  private static final int BROKEN_PIPE = FIRST_SIGNAL + 13;
  private static final Set<Integer> USED_TERMINAL = Set.of(FIRST_SIGNAL + 21, FIRST_SIGNAL + 22);

  /**
   * The text comes through standard input, where ps cannot see it. It runs in a process group of
   * its own, which is ended when that input closes, so also if this JVM is killed. Through cat, the
   * output is whole only when every process has closed it.
   */
  private static final String SCRIPT =
      """
      IFS= read -r -d '' prepage_command || exit
      set -m -o pipefail
      (eval "$prepage_command" | cat) </dev/null &
      group=$!
      exec >/dev/null 2>&1
      (read -r _; kill -TERM -$group && sleep 2 && kill -KILL -$group) &
      wait $group
      """;

  private final String text;
  private final Path folder;

  /** The command runs in that folder. */
  public ShellCommand(String text, Path folder) {
    if (text.isBlank() || text.indexOf('\0') >= 0) {
      throw PrepageException.usage("--command is empty or is not text: give a shell command");
    }
    this.text = text;
    this.folder = folder;
  }

  @Override
  public String name() {
    return "the command's output";
  }

  @Override
  public void copyTo(Path file) throws IOException, InterruptedException {
    Process shell = start(file);
    var errors = ErrorOutput.forward(shell.errorReader(UTF_8));
    try (OutputStream lifeline = shell.getOutputStream()) {
      lifeline.write((text + '\0').getBytes(UTF_8));
      lifeline.flush();
      shell.waitFor();
    } finally {
      shell.waitFor(SECONDS_TO_END, TimeUnit.SECONDS);
    }
    Optional<String> complaint = errors.finish();
    if (shell.exitValue() != 0) {
      throw PrepageException.failed(
          "the command "
              + ending(shell.exitValue())
              + complaint.map(words -> " (" + words + ")").orElse(""));
    }
    complaint.ifPresent(words -> System.err.println("the command's shell said: " + words));
  }

  private Process start(Path output) {
    try {
      return new ProcessBuilder("bash", "--norc", "-c", SCRIPT, ErrorOutput.SHELL_NAME)
          .directory(folder.toAbsolutePath().toFile())
          .redirectOutput(output.toFile())
          .start();
    } catch (IOException e) {
      throw IoFailures.cannot("start bash, which runs --command", e);
    }
  }

  private static String ending(int status) {
    String exited = "exited with " + status;
    if (status == BROKEN_PIPE) {
      return exited
          + ": a pipe in it was closed early, as head does. If that is meant, start the command"
          + " with \"set +o pipefail;\"";
    }
    if (USED_TERMINAL.contains(status)) {
      return "asked for input at the terminal: give it its password in another way";
    }
    boolean signal = status > FIRST_SIGNAL && status < FIRST_SIGNAL + 32;
    return signal ? exited + ": it was killed by signal " + (status - FIRST_SIGNAL) : exited;
  }
}
