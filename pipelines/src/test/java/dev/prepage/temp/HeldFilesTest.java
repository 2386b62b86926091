package dev.prepage.temp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldFilesTest {
  @TempDir Path parent;
  private TempFolder folder;

  @BeforeEach
  void makeFolder() {
    folder = TempFolder.under(parent.toString());
    folder.make();
    folder.holdOnHeap(20, true);
  }

  @AfterEach
  void removeFolder() {
    folder.remove();
  }

  @Test
  void whatDoesNotFitGoesToDiskAndReadsTheSame() {
    Pieces held = write("0123456789abc");
    Pieces stored = write("0123456789abc");

    assertThat(Path.of(folder.location(), held.file())).doesNotExist();
    assertThat(Path.of(folder.location(), stored.file())).exists();
    for (Pieces pieces : List.of(held, stored)) {
      assertThat(folder.read(pieces.file(), 1, 3, new Bytes())).hasToString("123");
      var read = new Bytes();
      var in = new PieceInput(folder, pieces, 4);
      in.copy(2, 5, read);
      in.copy(8, 5, read);
      assertThat(read).hasToString("2345689abc");
    }
  }

  @Test
  void theHeapIsFreedWithAFileOrItsFolder() {
    Pieces first = write("first");
    Pieces second = write("second");

    first.discard(folder);
    assertIsGone(first);
    assertThat(folder.read(second.file(), 0, 6, new Bytes())).hasToString("second");
    folder.remove();
    assertIsGone(second);
  }

  @Test
  void aValueIsSharedUnlessItMustStayOffTheHeap() {
    var value = BitSet.valueOf(new long[] {42});
    var named = new Stored<BitSet>("result");

    named.save(value, folder);

    assertThat(named.load(folder)).isSameAs(value);
    assertThat(Stored.of(value, folder).load(folder)).isSameAs(value);
    assertThat(Stored.offHeap(value, folder).load(folder)).isEqualTo(value).isNotSameAs(value);
  }

  private Pieces write(String text) {
    try (TempOutput out = folder.create("items", text.length(), 8)) {
      out.write(new Bytes().append(text));
      return out.pieces();
    }
  }

  private void assertIsGone(Pieces pieces) {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> folder.read(pieces.file(), 0, 1, new Bytes()))
        .withMessageContaining("it is gone");
  }
}
