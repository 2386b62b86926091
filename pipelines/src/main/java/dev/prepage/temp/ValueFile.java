package dev.prepage.temp;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;

/** A temp file that holds one serialized value. */
public record ValueFile<T extends Serializable>(String name) implements Serializable {
  /** Writes a value under a name of its own. */
  public static <T extends Serializable> ValueFile<T> write(T value, TempStore temp) {
    var bytes = new ByteArrayOutputStream();
    try (var objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new ValueFile<>(
        TempOutput.write(temp, "value", bytes.toByteArray(), bytes.size()).name());
  }

  /** Writes a value under this name, which a reader knows in advance, whole or not at all. */
  public void save(T value, TempStore temp) {
    try {
      temp.rename(write(value, temp).name, name);
    } catch (IOException e) {
      throw temp.failure("write to", e);
    }
  }

  @SuppressWarnings("unchecked") // Only a T is ever stored under this name.
  public T load(TempStore temp) {
    try (InputStream bytes = Channels.newInputStream(temp.open(name));
        var in = new ObjectInputStream(new BufferedInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw temp.failure("read from", e);
    }
  }
}
