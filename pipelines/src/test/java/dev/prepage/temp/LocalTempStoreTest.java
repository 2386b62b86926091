package dev.prepage.temp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTempStoreTest {
  @TempDir Path parent;

  /** Another process's build, which names its folder and then waits. */
  static final class OtherBuild {
    public static void main(String[] arguments) throws IOException {
      System.out.println(withData(arguments[0]).location());
      System.in.read();
    }
  }

  @Test
  void aFolderIsRemovedOnlyOnceItsProcessIsDead() throws Exception {
    TempStore first = withData(parent.toString());
    TempStore second = withData(parent.toString());
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OtherBuild.class.getName(),
                parent.toString())
            .start();
    Path others;
    try {
      others = Path.of(other.inputReader().readLine());
      withData(parent.toString()).remove();
      assertThat(others.resolve("data")).exists();
    } finally {
      other.destroyForcibly().waitFor();
    }

    withData(parent.toString()).remove();

    assertThat(others).doesNotExist();
    assertThat(Path.of(first.location(), "data")).exists();
    assertThat(Path.of(second.location(), "data")).exists();
    first.remove();
    second.remove();
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void sparesAFolderThatIsAboutToBeLockedAndWhatIsNotABuilds() throws IOException {
    Path fresh = Files.createDirectory(Path.of(TempStore.under(parent.toString()).location()));
    Path old = Files.createDirectory(Path.of(TempStore.under(parent.toString()).location()));
    Path notes = Files.createDirectory(parent.resolve("prepage-build-notes"));
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    Files.setLastModifiedTime(notes, FileTime.fromMillis(0));

    withData(parent.toString()).remove();

    assertThat(parent.toFile().listFiles()).containsOnly(fresh.toFile(), notes.toFile());
  }

  @Test
  void aFileUriIsAPath() {
    Path spaced = parent.resolve("a b");
    assertThat(Path.of(TempStore.under(spaced.toUri().toString()).location())).hasParentRaw(spaced);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nosuch://bucket/temp", "file://relative/temp"})
  void anUnusableUriIsAUsageError(String uri) {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(() -> TempStore.under(uri))
        .withMessageContaining("--temp-location")
        .matches(failure -> failure.kind() == PrepageException.Kind.USAGE);
  }

  private static TempStore withData(String parent) throws IOException {
    TempStore folder = TempStore.under(parent);
    folder.make();
    Files.createFile(Path.of(folder.location(), "data"));
    return folder;
  }
}
