package dev.prepage.store.pages;

import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.StoredMeta;
import java.util.List;

/** The bytes of stored values, without Redis's own overhead. */
public final class GenerationSizes {
  private GenerationSizes() {}

  /** What its build stored. */
  public static long written(StoredMeta meta) {
    CompactTrees trees = meta.trees();
    return trees == null ? meta.bytes() : trees.writtenBytes();
  }

  /** What it took over from the generation before. */
  public static long shared(StoredMeta meta) {
    CompactTrees trees = meta.trees();
    return trees == null ? 0 : trees.sharedBytes();
  }

  /**
   * What the kept generations come to, with each shared block counted once.
   *
   * @param kept newest first
   */
  static long held(List<StoredMeta> kept) {
    long held = 0;
    long olderSize = 0;
    for (int i = kept.size() - 1; i >= 0; i--) {
      StoredMeta meta = kept.get(i);
      held += written(meta) + Math.max(0, shared(meta) - olderSize);
      olderSize = meta.compact() ? written(meta) + shared(meta) : 0;
    }
    return held;
  }
}
