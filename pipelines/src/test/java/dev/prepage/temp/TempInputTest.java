package dev.prepage.temp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TempInputTest {
  @TempDir Path parent;

  @BeforeAll
  static void registerFileSystems() {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void givesTheFilesBytesWhateverIsSkippedOrExpected(boolean remote) {
    TempStore temp = TempStore.under(remote ? ObjectStore.uri(parent, 0) : parent.toString());
    temp.make();
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      var content = new byte[1 + random.nextInt(2_000)];
      random.nextBytes(content);
      TempFile file = TempOutput.write(temp, "items", content, content.length);
      int at = random.nextInt(content.length);
      var in = new TempInput(temp, file, at, at + random.nextInt(2_000), 1 + random.nextInt(300));
      while (at < content.length) {
        int length = 1 + random.nextInt(Math.min(400, content.length - at));
        var read = new Bytes();
        if (random.nextBoolean()) {
          in.copy(at, length, read);
        } else {
          int start = in.load(at, length);
          read.append(in.array(), start, length);
        }
        assertThat(read.toArray()).isEqualTo(Arrays.copyOfRange(content, at, at + length));
        at += length + (random.nextInt(4) == 0 ? random.nextInt(600) : 0);
      }
    }
    temp.remove();
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void readingNothingAtTheEndOfAnObjectAsksForNothing() {
    TempStore temp = TempStore.under(ObjectStore.uri(parent, 0));
    TempFile file = TempOutput.write(temp, "keys", new byte[5], 5);
    var read = new Bytes();

    temp.startRead(file.name(), 5, 0).appendTo(read);
    new TempInput(temp, file, 5, 5, 100).copy(5, 0, read);

    assertThat(read.length()).isZero();
    assertThat(ObjectStore.traffic(parent).opens()).isEqualTo(1);
  }

  @Test
  void aFileThatIsGoneIsNamedAsSuch() {
    TempStore temp = TempStore.under(ObjectStore.uri(parent, 0));
    TempFile file = TempOutput.write(temp, "rows", new byte[5], 5);
    temp.discard(List.of(file));

    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> new TempInput(temp, file).load(0, 5))
        .withMessageContaining("it is gone");
  }
}
