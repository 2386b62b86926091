package dev.prepage.store.redis.bucket;

import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.redis.Framing;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.bucket.BoundedReply.Allowance;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.SourceEvent;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.protocol.ProtocolKeyword;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The values of some keys, on their way from Redis. MGET brings the strings. It answers nil both
 * for a missing key and for one of another type, so those keys are then read by their type.
 */
final class Fetch {
  private record Request(List<Key> keys, BoundedReply reply, CompletionStage<?> answered) {}

  private record TypedRequest(Key key, ValueType type, Request request) {}

  private final Redis redis;
  private final Bucket bucket;
  private final List<Key> keys;
  private final Allowance forStrings = new Allowance();
  private final Allowance forOthers = new Allowance();
  private final List<Request> requests = new ArrayList<>();
  private boolean refusedTogether;

  /** Sends the requests. On a cluster, one command cannot name keys of several slots. */
  Fetch(Redis redis, Bucket bucket, List<Key> keys, boolean keyByKey) {
    this.redis = redis;
    this.bucket = bucket;
    this.keys = keys;
    if (keyByKey) {
      sendKeyByKey();
    } else {
      requests.add(send(CommandType.MGET, keys, forStrings));
    }
    redis.flush();
  }

  /** Waits for the values, and accounts for every key. */
  void deliver(EntrySink sink) {
    sendAgainIfRefused();
    var others = new ArrayList<Key>();
    for (Request request : requests) {
      redis.await(request.answered());
      List<byte @Nullable []> values = request.reply().get();
      for (int at = 0; at < request.keys().size(); at++) {
        Key key = request.keys().get(at);
        byte[] value = at < values.size() ? values.get(at) : null;
        if (value == null) {
          others.add(key);
        } else {
          sink.entry(new StoredEntry(key.entryKey(), value));
        }
      }
    }
    for (TypedRequest typed : requestByType(others, sink)) {
      deliver(typed, sink);
    }
  }

  /** Known once the values are delivered. */
  long bytesPerKey() {
    return (forStrings.bytesReceived() + forOthers.bytesReceived()) / keys.size();
  }

  /** Known once the values are delivered. */
  boolean wasRefusedTogether() {
    return refusedTogether;
  }

  private void sendKeyByKey() {
    keys.forEach(key -> requests.add(send(CommandType.MGET, List.of(key), forStrings)));
  }

  private void sendAgainIfRefused() {
    try {
      redis.await(requests.get(0).answered());
    } catch (PrepageException e) {
      if (!Redis.wantsOneSlot(e)) {
        throw e;
      }
      refusedTogether = true;
      requests.clear();
      sendKeyByKey();
    }
  }

  private List<TypedRequest> requestByType(List<Key> keys, EntrySink sink) {
    var names = keys.stream().map(key -> redis.commands().type(key.bytes())).toList();
    var typed = new ArrayList<TypedRequest>();
    for (int at = 0; at < keys.size(); at++) {
      Key key = keys.get(at);
      String name = redis.await(names.get(at));
      Optional<ValueType> type = ValueType.named(name);
      if (type.isPresent()) {
        Request request = send(type.get().command(), List.of(key), forOthers);
        typed.add(new TypedRequest(key, type.get(), request));
      } else if (name.equals("none")) {
        sink.count(SourceEvent.VANISHED);
      } else {
        sink.unreadable(
            key.entryKey(),
            "a Redis " + name + ", not a string, hash or JSON value; --skip-keys leaves it out");
      }
    }
    return typed;
  }

  private void deliver(TypedRequest typed, EntrySink sink) {
    String key = typed.key().entryKey();
    Request request = typed.request();
    try {
      redis.await(request.answered());
      if (request.reply().isCut()) {
        request = send(typed.type().command(), request.keys(), new Allowance());
        redis.await(request.answered());
      }
    } catch (PrepageException e) {
      if (!Redis.errorCode(e).equals("WRONGTYPE")) {
        throw e;
      }
      sink.unreadable(key, "its type changed while it was read");
      return;
    }
    if (request.reply().isCut()) {
      sink.unreadable(key, Limits.ENTRY_TOO_LARGE);
      return;
    }
    List<byte @Nullable []> reply = request.reply().get();
    byte[] first = reply.isEmpty() ? null : reply.get(0);
    if (first == null) {
      sink.count(SourceEvent.VANISHED);
    } else if (typed.type() == ValueType.HASH) {
      HashEntries.give(key, reply, bucket, sink);
    } else {
      sink.entry(new StoredEntry(key, first));
    }
  }

  private Request send(ProtocolKeyword command, List<Key> keys, Allowance allowance) {
    var arguments = Framing.arguments(keys.stream().map(Key::bytes).toList(), keys.get(0).bytes());
    var reply = new BoundedReply(allowance);
    return new Request(keys, reply, redis.commands().dispatch(command, reply, arguments));
  }
}
