package dev.prepage.temp;

import dev.prepage.model.Bytes;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files of a temp folder that lie on this JVM's heap instead: as bytes, as far as there is
 * room, or as the {@link Stored} value itself.
 */
final class HeldFiles {
  private static final int LARGEST_FILE = 1 << 30;
  private static final Map<String, HeldFiles> BY_FOLDER = new ConcurrentHashMap<>();
  private static final HeldFiles NONE = new HeldFiles(0, false);

  private final Map<String, Bytes> contents = new ConcurrentHashMap<>();
  private final Map<String, Serializable> values = new ConcurrentHashMap<>();
  private final boolean takesValues;
  private long room;

  private HeldFiles(long room, boolean takesValues) {
    this.room = room;
    this.takesValues = takesValues;
  }

  static void open(TempFolder folder, long room, boolean takesValues) {
    BY_FOLDER.put(folder.location(), new HeldFiles(room, takesValues));
  }

  static HeldFiles of(TempFolder folder) {
    return BY_FOLDER.getOrDefault(folder.location(), NONE);
  }

  static void close(TempFolder folder) {
    BY_FOLDER.remove(folder.location());
  }

  /** Starts a file, if there is room for it. */
  Optional<TempOutput> create(String file, long length) {
    if (!takeRoom(length)) {
      return Optional.empty();
    }
    var content = new Bytes((int) length);
    contents.put(file, content);
    return Optional.of(new Output(file, content));
  }

  Optional<Bytes> content(String file) {
    return Optional.ofNullable(contents.get(file));
  }

  /** A held file is its readers' shared window, which never has to move. Any other is empty. */
  Bytes firstWindow(String file) {
    return content(file).orElseGet(() -> new Bytes(0));
  }

  /** Whether it took the value. */
  boolean offer(String file, Serializable value) {
    if (takesValues) {
      values.put(file, value);
    }
    return takesValues;
  }

  Optional<Serializable> value(String file) {
    return Optional.ofNullable(values.get(file));
  }

  boolean discard(String file) {
    return contents.remove(file) != null;
  }

  private synchronized boolean takeRoom(long length) {
    boolean fits = length < Math.min(room, LARGEST_FILE);
    room -= fits ? length : 0;
    return fits;
  }

  private record Output(String file, Bytes content) implements TempOutput {
    @Override
    public long position() {
      return content.length();
    }

    @Override
    public Pieces pieces() {
      return new Pieces(file, Pieces.WHOLE, position());
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      content.append(bytes, offset, length);
    }

    @Override
    public void close() {}
  }
}
