package dev.prepage.store.tree;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Makes nodes of stored values. Thread-safe. Keep one for many nodes: it reuses zstd's contexts,
 * and making one costs as much as decompressing a block.
 */
public final class NodeDecoder {
  /** The contexts are native memory, and a reader need not be closed. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final Queue<ZstdDecompressCtx> idle;

  public NodeDecoder() {
    var contexts = new ConcurrentLinkedQueue<ZstdDecompressCtx>();
    CLEANER.register(this, () -> contexts.forEach(ZstdDecompressCtx::close));
    idle = contexts;
  }

  /** Empty if the value is not the one that the reference describes. */
  public Optional<Node> decode(NodeRef ref, byte[] stored) {
    return stored.length > 0 && Frames.checksum(stored, stored.length) == ref.checksum()
        ? Optional.of(new Node(expand(stored), ref.isBlock()))
        : Optional.empty();
  }

  private byte[] expand(byte[] frame) {
    ZstdDecompressCtx context = idle.poll();
    if (context == null) {
      Frames.loadLibrary();
      context = new ZstdDecompressCtx();
    }
    try {
      return context.decompress(frame, (int) Zstd.getFrameContentSize(frame));
    } finally {
      idle.add(context);
      Reference.reachabilityFence(this);
    }
  }
}
