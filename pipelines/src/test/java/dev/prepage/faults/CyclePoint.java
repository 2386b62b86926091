package dev.prepage.faults;

import static dev.prepage.store.redis.FaultProxy.word;

import java.util.regex.Pattern;

/** The points of the build cycle where a fault can strike, each known by a request to Redis. */
enum CyclePoint {
  LEASED(word("read")),
  /** Reading sends Redis nothing, so this is known by the first temp file. */
  READ(""),
  CHECK(word("memory")),
  /** The meta goes in one batch with the group directory, which comes first. */
  RECORD("SET\r\n\\$\\d+\r\n\\S+:(meta|groups:1)\r\n"),
  /** A page, or a node whose value begins as a zstd frame does. */
  WRITE("\"page\":25,|:node:\\d+:5\r\n\\$\\d+\r\n\\("),
  /** A writer sends an EXISTS too, before its first MSET, but not one that starts with the meta. */
  VERIFY(word("EXISTS") + "\\$\\d+\r\n\\S+:meta\r\n"),
  PUBLISH(word("publish")),
  RETIRE(word("retire")),
  EXPIRE("for i = 1, #keys");

  final Pattern marker;

  CyclePoint(String marker) {
    this.marker = Pattern.compile(marker);
  }

  boolean isAfterPublishing() {
    return compareTo(PUBLISH) > 0;
  }
}
