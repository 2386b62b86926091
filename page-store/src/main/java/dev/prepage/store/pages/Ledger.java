package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.Handover;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.Script;
import io.lettuce.core.ScriptOutputType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The keys of a listing that change: reads them, and runs the steps of {@code ledger.lua}. */
final class Ledger {
  private static final Script SCRIPT =
      Handover.SCRIPT.followedBy(Script.of(Ledger.class, "ledger.lua"));

  /** SREM of no member lets a full Redis take the SADD: see the end of {@code ledger.lua}. */
  private static final String REGISTER =
      "redis.call('SREM', KEYS[1], '') return redis.call('SADD', KEYS[1], ARGV[1])";

  private final Redis redis;
  private final ListingKeys keys;
  private final Waits waits;

  Ledger(Redis redis, ListingKeys keys, Waits waits) {
    this.redis = redis;
    this.keys = keys;
    this.waits = waits;
  }

  Redis redis() {
    return redis;
  }

  ListingKeys keys() {
    return keys;
  }

  Waits waits() {
    return waits;
  }

  /** Returns the step's verdict, then its details. */
  List<String> run(String step, String... arguments) {
    var slot =
        new ArrayList<>(
            List.of(
                keys.current(),
                keys.lease(),
                keys.history(),
                keys.groupRecords(),
                keys.nodeRecords()));
    slot.addAll(keys.live().all());
    List<String> values = Stream.concat(Stream.of(step), Arrays.stream(arguments)).toList();
    return MemoryCheck.writing(() -> SCRIPT.run(redis, slot, values));
  }

  /** Needs no script, so a read-only user can call it. */
  History read() {
    return redis.await(readAsync());
  }

  CompletableFuture<History> readAsync() {
    return redis
        .commands()
        .hgetall(bytes(keys.history()))
        .toCompletableFuture()
        .thenCombine(
            getAsync(keys.current()), (fields, pointer) -> new History(pointer, texts(fields)));
  }

  /** The generation's own meta key, which is gone once it has been retired. */
  Optional<StoredMeta> storedMeta(String generation) {
    return redis
        .await(getAsync(keys.meta(generation)))
        .map(document -> MetaDocument.read(bytes(document)));
  }

  CompletableFuture<Optional<String>> getAsync(String key) {
    return redis
        .commands()
        .get(bytes(key))
        .toCompletableFuture()
        .thenApply(value -> Optional.ofNullable(value).map(text -> new String(text, UTF_8)));
  }

  /** Returns whether the field was there. */
  boolean clear(String field) {
    return redis.await(redis.commands().hdel(bytes(keys.history()), bytes(field))) > 0;
  }

  /** Returns whether the listing is new. */
  boolean register() {
    byte[][] set = {bytes(ListingKeys.listings(keys.prefix()))};
    return redis.await(
            redis
                .commands()
                .<Long>eval(REGISTER, ScriptOutputType.INTEGER, set, bytes(keys.listing())))
        > 0;
  }

  void unregister() {
    redis.await(
        redis.commands().srem(bytes(ListingKeys.listings(keys.prefix())), bytes(keys.listing())));
  }

  private static Map<String, String> texts(Map<byte[], byte[]> stored) {
    var fields = new HashMap<String, String>();
    stored.forEach(
        (field, value) -> fields.put(new String(field, UTF_8), new String(value, UTF_8)));
    return fields;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
