package dev.prepage.reader;

import dev.prepage.store.redis.Redis;

/** For Prepage's own commands, which share one connection. Not for applications. */
public final class Readers {
  private Readers() {}

  /** The reader never closes the connection. */
  public static PageReader over(PageReader.Builder options, Redis redis) {
    return options.borrowing(redis);
  }
}
