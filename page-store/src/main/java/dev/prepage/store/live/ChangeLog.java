package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.store.overlay.OverlayHead;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.Script;
import io.lettuce.core.KeyValue;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScoredValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Reads a listing's log, and runs the steps of {@code log.lua}. Thread-safe. */
final class ChangeLog {
  /** How many changes one command carries. Its script holds Redis up for a few milliseconds. */
  static final int BATCH = 250;

  private static final Script SCRIPT = Script.of(ChangeLog.class, "log.lua");

  /**
   * Rows in the order of their sequence numbers.
   *
   * @param upTo the number to go on from
   */
  record LogPart(List<LogRow> rows, long upTo) {}

  private final Redis redis;
  private final LiveKeys keys;

  ChangeLog(Redis redis, LiveKeys keys) {
    this.redis = redis;
    this.keys = keys;
  }

  /** Returns the step's verdict, then its details. An argument is bytes, or is sent as text. */
  List<String> run(String step, List<?> arguments) {
    var values = new ArrayList<Object>(arguments.size() + 1);
    values.add(step);
    values.addAll(arguments);
    return SCRIPT.run(redis, keys.all(), values);
  }

  /** Needs no script, so a read-only user can call it. */
  CompletableFuture<LogState> stateAsync() {
    return redis
        .commands()
        .hgetall(bytes(keys.state()))
        .toCompletableFuture()
        .thenCompose(
            stored -> {
              var fields = new HashMap<String, String>();
              stored.forEach((name, value) -> fields.put(text(name), text(value)));
              return fields.isEmpty()
                  ? completedFuture(new LogState(fields, 0))
                  : redis
                      .commands()
                      .hlen(bytes(keys.log()))
                      .thenApply(n -> new LogState(fields, n));
            });
  }

  LogState state() {
    return Attempts.patiently(() -> redis.await(stateAsync()));
  }

  /** Empty if Redis has no overlay. */
  CompletableFuture<Optional<OverlayHead>> head() {
    Range<Long> beyondRows =
        Range.from(Range.Boundary.including(Long.MAX_VALUE), Range.Boundary.unbounded());
    return redis
        .commands()
        .zrangebyscore(bytes(keys.overlay()), beyondRows)
        .toCompletableFuture()
        .thenApply(last -> last.stream().map(OverlayHead::read).findAny());
  }

  /** The first rows after one sequence number and up to another. */
  LogPart read(long after, long last) {
    return Attempts.patiently(() -> redis.await(readAsync(after, last)));
  }

  /** How many of these keys have no row. */
  long countAbsent(Collection<ByteBuffer> entryKeys) {
    long absent = 0;
    var asked = new ArrayList<RedisFuture<Boolean>>();
    for (Iterator<ByteBuffer> each = entryKeys.iterator(); each.hasNext(); asked.clear()) {
      while (each.hasNext() && asked.size() < BATCH) {
        asked.add(redis.commands().hexists(bytes(keys.log()), each.next().array()));
      }
      absent += asked.stream().filter(present -> !redis.await(present)).count();
    }
    return absent;
  }

  void clear(String field) {
    redis.await(redis.commands().hdel(bytes(keys.state()), bytes(field)));
  }

  void erase() {
    redis.await(
        redis.commands().unlink(keys.all().stream().map(ChangeLog::bytes).toArray(byte[][]::new)));
  }

  private CompletionStage<LogPart> readAsync(long after, long last) {
    Range<Long> range = Range.from(Range.Boundary.excluding(after), Range.Boundary.including(last));
    return redis
        .commands()
        .zrangebyscoreWithScores(bytes(keys.logOrder()), range, Limit.from(BATCH))
        .thenCompose(
            named -> {
              if (named.isEmpty()) {
                return completedFuture(new LogPart(List.of(), last));
              }
              long upTo = named.size() < BATCH ? last : (long) named.get(BATCH - 1).getScore();
              byte[][] names = named.stream().map(ScoredValue::getValue).toArray(byte[][]::new);
              return redis
                  .commands()
                  .hmget(bytes(keys.log()), names)
                  .thenApply(stored -> new LogPart(rowsUpTo(upTo, stored), upTo));
            });
  }

  /** A row that changed between the two commands has moved on, and is met again there. */
  private static List<LogRow> rowsUpTo(long upTo, List<KeyValue<byte[], byte[]>> stored) {
    return stored.stream()
        .filter(KeyValue::hasValue)
        .map(row -> LogRow.read(row.getKey(), row.getValue()))
        .filter(row -> row.sequence() <= upTo)
        .toList();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
