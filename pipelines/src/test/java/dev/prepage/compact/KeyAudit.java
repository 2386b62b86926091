package dev.prepage.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.reader.Published;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Redis;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares the keys that Redis has of a listing with those that its kept generations reach. */
public final class KeyAudit implements AutoCloseable {
  private final Redis redis;

  public KeyAudit(String uri) {
    redis = Redis.connect(PageStore.redisOf(PageStoreAddress.of(uri, "prepage")));
  }

  /** Newest first. */
  public List<JsonNode> kept(String listing) {
    byte[] history = bytes("prepage:{" + listing + "}:history");
    byte[] kept = redis.await(redis.commands().hget(history, bytes("kept")));
    return kept == null
        ? List.of()
        : List.of(text(kept).split(" ")).stream()
            .map(id -> Published.json(text(get("prepage:" + listing + ":" + id + ":meta"))))
            .toList();
  }

  public TreeDump dump(JsonNode meta) {
    return new TreeDump(meta, this::get);
  }

  /** Fails if a kept generation lacks a node. */
  public Set<String> reached(String listing) {
    var keys = new HashSet<String>();
    kept(listing).forEach(meta -> keys.addAll(dump(meta).keys()));
    return keys;
  }

  /** The nodes that do not expire. */
  public Set<String> lasting(String listing) {
    return redis.await(redis.commands().keys("prepage:" + listing + ":*:node:*")).stream()
        .map(key -> redis.commands().pttl(key).thenApply(left -> left == -1 ? text(key) : ""))
        .toList()
        .stream()
        .map(redis::await)
        .filter(key -> !key.isEmpty())
        .collect(Collectors.toSet());
  }

  public void assertExact(String listing) {
    Set<String> reached = reached(listing);
    assertThat(lasting(listing)).isEqualTo(reached);
    assertThat(recorded(listing)).isEqualTo(reached);
  }

  public byte[] get(String key) {
    return redis.await(redis.commands().get(bytes(key)));
  }

  @Override
  public void close() {
    redis.close();
  }

  private Set<String> recorded(String listing) {
    var keys = new HashSet<String>();
    redis
        .await(redis.commands().hgetall(bytes("prepage:{" + listing + "}:nodes")))
        .forEach(
            (field, bitmap) -> {
              String[] batch = text(field).split(":", -1);
              String start = "prepage:%s:%s:node:%s:".formatted(listing, batch[0], batch[1]);
              BitSet.valueOf(Base64.getDecoder().decode(bitmap)).stream()
                  .forEach(bit -> keys.add(start + (Integer.parseInt(batch[2]) + bit)));
            });
    return keys;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
