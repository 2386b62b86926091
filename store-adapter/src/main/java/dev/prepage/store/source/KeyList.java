package dev.prepage.store.source;

import dev.prepage.model.IoFailures;
import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of {@code --keys}: one key a line, as a JSON array if the key is composite. */
public final class KeyList {
  public static final SourceOption OPTION =
      SourceOption.of("keys", "FILE", "Read only these keys from the store, one a line.").asPath();

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private KeyList() {}

  /** Whether a file is the list of keys, by whatever name. */
  public static boolean isList(Path file, @Nullable Path list) {
    try {
      return list != null && Files.isSameFile(list, file);
    } catch (IOException e) {
      return false;
    }
  }

  /** The distinct keys, in the file's order. Empty lines are skipped. */
  public static List<List<String>> read(Path file, int keyParts) {
    var keys = new LinkedHashSet<List<String>>();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      long number = 1;
      for (String line; (line = lines.readLine()) != null; number++) {
        String text = number == 1 && line.indexOf(BYTE_ORDER_MARK) == 0 ? line.substring(1) : line;
        if (text.isEmpty()) {
          continue;
        }
        List<String> key = Names.keyOf(text, keyParts);
        if (key.size() != keyParts) {
          throw PrepageException.usage(
              file + ":" + number + ": write each key as a JSON array of " + keyParts + " values");
        }
        keys.add(key);
      }
    } catch (CharacterCodingException e) {
      throw PrepageException.usage("--keys " + file + " is not UTF-8: save it as UTF-8 text");
    } catch (IOException e) {
      throw IoFailures.cannot("read --keys " + file, e);
    }
    return List.copyOf(keys);
  }
}
