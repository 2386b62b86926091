package dev.prepage.reader;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.store.redis.Redis;

/** What Prepage's other packages need of readers, and applications do not. */
public final class Readers {
  private Readers() {}

  /** The reader never closes the connection. */
  public static PageReader over(PageReader.Builder options, Redis redis) {
    return options.borrowing(redis);
  }

  /** Closing the reader closes the connection. */
  public static PageReader owning(PageReader.Builder options, Redis redis) {
    return options.owning(redis);
  }

  /** The largest count that a slice may be asked for. */
  public static int largestSlice(GenerationMeta meta) {
    return Slicer.largestCount(meta.bytes(), meta.totalEntries(), meta.pageSize());
  }

  public static boolean isReversed(ListingReader listing) {
    return listing.async().scope().reversed();
  }
}
