package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisAddress;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.StoreRequest;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.BooleanOutput;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Stores entries as Redis strings, many to a command, or pipelined one by one where it must be. */
public final class RedisLoader implements BucketLoader {
  private static final int ENTRIES_PER_COMMAND = 250;
  private static final int MOST_DRAWS = 1_000;

  private final Redis redis;
  private final Bucket bucket;
  private int entriesPerCommand = ENTRIES_PER_COMMAND;

  /** An MSETNX, which stores all its values or none. */
  private record Attempt(
      int first, List<Key> keys, Pairs pairs, CompletionStage<Boolean> stored, int draws) {}

  private RedisLoader(Bucket bucket, Redis redis) {
    this.bucket = bucket;
    this.redis = redis;
    if (redis.isCluster()) {
      goKeyByKey();
    }
  }

  /** Connects. */
  public static BucketLoader open(StoreRequest request) {
    var address = RedisAddress.parse(request.uri(), StoreRequest.PASSWORD_VARIABLE);
    return new RedisLoader(new Bucket(request), Redis.connect(address));
  }

  @Override
  public void replace(List<StoredEntry> entries) {
    try {
      set(entries);
    } catch (PrepageException e) {
      goKeyByKeyAfter(e);
      set(entries);
    }
  }

  /** Throws the failure, unless it is a refusal to take keys of several slots. */
  private void goKeyByKeyAfter(PrepageException failure) {
    if (!Redis.wantsOneSlot(failure)) {
      throw failure;
    }
    goKeyByKey();
  }

  private void goKeyByKey() {
    entriesPerCommand = 1;
    redis.setAutoFlush(false);
  }

  private void set(List<StoredEntry> entries) {
    var replies = new ArrayList<CompletionStage<String>>();
    for (int first = 0; first < entries.size(); first += entriesPerCommand) {
      var pairs = new Pairs();
      for (StoredEntry entry : commandAt(first, entries)) {
        Key key = bucket.keyOf(entry.key().get(0));
        if (bucket.isOwn(key)) {
          throw PrepageException.usage(
              bucket.nameOf(key) + " is named like Prepage's own keys: choose another --bucket");
        }
        pairs.put(key, entry.value());
      }
      var status = new StatusOutput<>(ByteArrayCodec.INSTANCE);
      replies.add(redis.commands().dispatch(CommandType.MSET, status, pairs));
    }
    replies.forEach(redis::await);
  }

  @Override
  public List<String> insert(List<byte[]> values, Supplier<String> keys) {
    Queue<Attempt> attempts = new ArrayDeque<>();
    for (int first = 0; first < values.size(); first += entriesPerCommand) {
      attempts.add(attempt(first, commandAt(first, values), keys, 1));
    }
    var drawn = new String[values.size()];
    for (Attempt attempt; (attempt = attempts.poll()) != null; ) {
      boolean stored = wasStored(attempt, values);
      for (int n = 0; n < attempt.keys().size(); n++) {
        int at = attempt.first() + n;
        if (stored) {
          drawn[at] = attempt.keys().get(n).entryKey();
        } else {
          attempts.add(attempt(at, List.of(values.get(at)), keys, attempt.draws() + 1));
        }
      }
    }
    return Arrays.asList(drawn);
  }

  private Attempt attempt(int first, List<byte[]> values, Supplier<String> source, int draws) {
    if (draws > MOST_DRAWS) {
      throw PrepageException.failed(redis + " has no free key after " + MOST_DRAWS + " draws");
    }
    // MSETNX would let a key that occurs twice in one command overwrite itself.
    var distinct = new HashSet<String>(2 * values.size());
    var keys = new ArrayList<Key>(values.size());
    var pairs = new Pairs();
    while (keys.size() < values.size()) {
      String drawn = source.get();
      if (distinct.add(drawn)) {
        Key key = bucket.keyOf(drawn);
        pairs.put(key, values.get(keys.size()));
        keys.add(key);
      }
    }
    var stored = new BooleanOutput<>(ByteArrayCodec.INSTANCE);
    return new Attempt(
        first, keys, pairs, redis.commands().dispatch(CommandType.MSETNX, stored, pairs), draws);
  }

  private boolean wasStored(Attempt attempt, List<byte[]> values) {
    try {
      if (redis.await(attempt.stored())) {
        return true;
      }
    } catch (PrepageException e) {
      goKeyByKeyAfter(e);
      return false;
    }
    return wasStoredEarlier(attempt, values);
  }

  /**
   * A write that is sent again after a lost reply finds its own keys taken. For a write sent once,
   * an equal value proves nothing: it is another loader's entry.
   */
  private boolean wasStoredEarlier(Attempt attempt, List<byte[]> values) {
    if (!attempt.pairs().wereSentAgain()) {
      return false;
    }
    byte[][] keys = attempt.keys().stream().map(Key::bytes).toArray(byte[][]::new);
    var found = redis.await(redis.commands().mget(keys));
    for (int n = 0; n < keys.length; n++) {
      if (!Arrays.equals(found.get(n).getValueOrElse(null), values.get(attempt.first() + n))) {
        return false;
      }
    }
    return true;
  }

  private <T> List<T> commandAt(int first, List<T> all) {
    return all.subList(first, Math.min(first + entriesPerCommand, all.size()));
  }

  @Override
  public void close() {
    redis.close();
  }
}
