package dev.prepage.temp;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;

/** A value in a temp file, so that many tasks can refer to it without each carrying a copy. */
public record Stored<T extends Serializable>(String file) implements Serializable {

  /** The folder may keep the very object, for all its readers to share. */
  public static <T extends Serializable> Stored<T> of(T value, TempFolder folder) {
    String file = TempFolder.newName("value");
    return HeldFiles.of(folder).offer(file, value) ? new Stored<>(file) : offHeap(value, folder);
  }

  /** For values that are too many to keep. */
  public static <T extends Serializable> Stored<T> offHeap(T value, TempFolder folder) {
    var bytes = new ByteArrayOutputStream();
    try (var objects = new ObjectOutputStream(bytes);
        TempOutput out = folder.create("value")) {
      objects.writeObject(value);
      objects.flush();
      out.write(bytes.toByteArray(), 0, bytes.size());
      return new Stored<>(out.file());
    } catch (IOException e) {
      throw folder.failure("write to", e);
    }
  }

  /** Puts a pipeline's result, whole or not at all, under the name that the launcher expects. */
  public void save(T value, TempFolder folder) {
    if (HeldFiles.of(folder).offer(file, value)) {
      return;
    }
    try {
      folder.rename(offHeap(value, folder).file, file);
    } catch (IOException e) {
      throw folder.failure("write to", e);
    }
  }

  @SuppressWarnings("unchecked") // Only a T is ever stored under this name.
  public T load(TempFolder folder) {
    return (T) HeldFiles.of(folder).value(file).orElseGet(() -> read(folder));
  }

  private Serializable read(TempFolder folder) {
    try (var bytes = Channels.newInputStream(folder.open(file));
        var in = new ObjectInputStream(new BufferedInputStream(bytes))) {
      return (Serializable) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw folder.failure("read from", e);
    }
  }
}
