package dev.prepage.store.tree;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.util.Native;
import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.util.zip.CRC32C;

/** Nodes as they are stored: each is one zstd frame. An instance compresses, on one thread. */
final class Frames implements AutoCloseable {
  /** On blocks this small, higher levels save two bytes in a hundred. */
  private static final int LEVEL = 1;

  private final ZstdCompressCtx context;
  private final Bytes frame = new Bytes();

  Frames() {
    loadLibrary();
    context = new ZstdCompressCtx().setLevel(LEVEL);
  }

  static int checksum(byte[] frame, int length) {
    var checksum = new CRC32C();
    checksum.update(frame, 0, length);
    return (int) checksum.getValue();
  }

  /** The result is valid until the next call. */
  Bytes compress(byte[] content, int offset, int length) {
    int most = (int) Zstd.compressBound(length);
    frame.clear().reserve(most);
    frame.extend(context.compressByteArray(frame.array(), 0, most, content, offset, length));
    return frame;
  }

  @Override
  public void close() {
    context.close();
  }

  static void loadLibrary() {
    try {
      if (!Native.isLoaded()) {
        Native.load();
      }
    } catch (LinkageError e) {
      throw PrepageException.failed(
          "a compact listing needs the zstd library, which could not be loaded. If the temp folder"
              + " is full or forbids programs, give Java another with -DZstdTempFolder=FOLDER",
          e);
    }
  }
}
