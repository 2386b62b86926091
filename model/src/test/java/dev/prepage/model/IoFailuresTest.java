package dev.prepage.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IoFailuresTest {
  @TempDir Path folder;

  @Test
  void namesTheActionAndTheCauseOnce() {
    IOException missing = catchIOException(() -> Files.size(folder.resolve("a")));

    assertThat(IoFailures.cannot("read a", missing))
        .hasMessage("cannot read a: no such file or folder")
        .hasCause(missing);
  }

  @Test
  void alwaysHasAReasonWithoutThePath() throws IOException {
    Path file = Files.write(folder.resolve("a"), new byte[] {(byte) 0xff});

    assertThat(IoFailures.reason(catchIOException(() -> Files.readString(file)))).contains("UTF-8");
    assertThat(IoFailures.reason(catchIOException(() -> Files.size(file.resolve("b")))))
        .isEqualTo("Not a directory");
    assertThat(IoFailures.reason(new EOFException())).isEqualTo("EOFException");
  }
}
