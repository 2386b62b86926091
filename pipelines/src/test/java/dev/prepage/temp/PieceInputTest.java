package dev.prepage.temp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PieceInputTest {
  @TempDir Path parent;

  @Test
  void readersOfNeighbouringStretchesNeverLoseEachOthersBytes() {
    var folder = new TempFolder(parent.toString());
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      var content = new byte[1 + random.nextInt(2_000)];
      random.nextBytes(content);
      Pieces pieces =
          write(folder, content, seed % 10 == 0 ? Pieces.WHOLE : 50 + random.nextInt(200));
      int middle = seed % 3 == 0 ? 0 : random.nextInt(content.length);
      int[][] stretches = {{0, middle}, {middle, content.length}};

      for (int turn = 0; turn < 2; turn++) {
        int[] stretch = stretches[(seed + turn) % 2];
        var in = new PieceInput(folder, pieces, 1 + random.nextInt(300));
        for (int at = stretch[0]; at < stretch[1]; ) {
          int length = 1 + random.nextInt(Math.min(400, stretch[1] - at));
          var read = new Bytes();
          in.copy(at, length, read);
          assertThat(read.toArray()).isEqualTo(Arrays.copyOfRange(content, at, at + length));
          at += length + (random.nextInt(4) == 0 ? random.nextInt(300) : 0);
        }
      }
    }
  }

  @Test
  @Timeout(60)
  void removesJustThePiecesThatItPassedFromEndToEnd() throws Exception {
    var folder = new TempFolder(parent.toString());
    Pieces pieces = write(folder, new byte[600], 100);

    new PieceInput(folder, pieces, 64).copy(150, 300, new Bytes());

    while (files().size() > 4) {
      Thread.sleep(10);
    }
    String file = pieces.file();
    assertThat(files()).containsOnly(file, file + ".1", file + ".4", file + ".5");
  }

  private static Pieces write(TempFolder folder, byte[] content, long pieceBytes) {
    try (TempOutput out = folder.create("items", content.length, pieceBytes)) {
      out.write(content, 0, content.length);
      return out.pieces();
    }
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
