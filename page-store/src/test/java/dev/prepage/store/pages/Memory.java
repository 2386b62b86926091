package dev.prepage.store.pages;

import dev.prepage.store.redis.RedisServer;

/** A test server's memory. */
public final class Memory {
  private Memory() {}

  public static long used(RedisServer server) {
    String info = server.sync().info("memory");
    return Long.parseLong(info.replaceAll("(?s).*\\bused_memory:(\\d+).*", "$1"));
  }
}
