package dev.prepage.store.file;

import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.model.PrepageException.Kind.USAGE;
import static dev.prepage.store.file.Refusals.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import dev.prepage.store.source.Workplace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command's output, and standard input. */
class PipedInputTest extends SourceContract {
  @TempDir Path folder;

  @Override
  protected Source bucketOf(Map<String, String> values) throws IOException {
    Files.write(folder.resolve("bucket"), values.values());
    return command("gzip < bucket");
  }

  @Test
  void runsForEachScanAndLeavesNoCopy() {
    FileSource source = command("echo '{}' >> runs; cat runs");

    assertThat(Reading.of(source).records).hasSize(1);
    assertThat(Reading.of(source).records).hasSize(2);
    assertThat(folder.toFile().list()).containsExactly("runs");
  }

  @Test
  void takesAllThatItsProcessesWrite() {
    FileSource source =
        command("cat; echo 1 > /dev/stdout; echo 2 > /dev/stdout; (sleep .2; echo 3) &");

    assertThat(Reading.of(source).records).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '%',
      quoteCharacter = '`',
      textBlock =
          """
          exit 7                              % exited with 7
          (exit 4) | cat                      % exited with 4
          kill -9 $$                          % signal 9
          sh -c 'kill -9 $$' hunter2 | cat; exit % signal 9
          hunter2                             % command not found
          if hunter2 )                        % syntax error
          yes | head -1                       % set +o pipefail
          """)
  void aFailureGivesNoEntriesAndNeverShowsTheText(String ending, String message) {
    FileSource source = command("echo '{}'; echo own words >&2; " + "\n" + ending);
    var errors = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(errors, true, UTF_8));
    try {
      assertThatThrownBy(source::scan)
          .isInstanceOfSatisfying(
              PrepageException.class, e -> assertThat(e.kind()).isEqualTo(FAILED))
          .hasMessageContaining(message)
          .hasMessageNotContaining("hunter2");
    } finally {
      System.setErr(original);
    }
    assertThat(errors.toString(UTF_8)).isEqualTo("own words\n");
    assertThat(source.description()).doesNotContain("hunter2");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anInterruptEndsTheCommandAndItsChildren() throws Exception {
    Path pid = folder.resolve("pid");
    var scan = new FutureTask<>(command("sleep 600 & echo $! > p; mv p pid; wait")::scan);
    var thread = new Thread(scan);
    thread.start();
    while (!Files.exists(pid) && thread.isAlive()) {
      Thread.sleep(10);
    }
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

    thread.interrupt();

    assertThatThrownBy(scan::get).hasMessageContaining("interrupted");
    // Without an init process that reaps it, an ended child stays listed, but has no command.
    for (int tries = 0; tries < 1_000 && child.info().command().isPresent(); tries++) {
      Thread.sleep(10);
    }
    assertThat(child.info().command()).isEmpty();
  }

  @Test
  void standardInputIsReadOnceInItsPlace() throws IOException {
    Path first = Files.writeString(folder.resolve("a.json"), "{}");
    FileSource source = FileSource.of(List.of(first.toString(), "-")).format(FileFormat.CSV);
    InputStream original = System.in;
    System.setIn(new ByteArrayInputStream("id\n1\n".getBytes(UTF_8)));
    try {
      assertThat(Reading.of(source).records).containsExactly("{}", "{\"id\":\"1\"}");
      assertFails(source, USAGE, "only once");
    } finally {
      System.setIn(original);
    }
  }

  private FileSource command(String text) {
    return FileSource.command(text, folder).within(new Workplace(Optional.empty(), folder));
  }
}
