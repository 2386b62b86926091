package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The buckets of a fake cluster, and the frames with which a healthy Riak answers requests. */
final class FakeBackend {
  static final int GET = 9;
  static final int PUT = 11;
  static final int DELETE = 13;
  static final int LIST_KEYS = 17;
  static final int INDEX = 25;
  static final int FOLD = 40;

  private static final int ITEMS_PER_FRAME = 50;
  private static final int REPLICAS = 3;

  /** The value of a deletion is null. */
  private record Sibling(ByteString value, long write, Instant modified) {}

  private final boolean folds;
  private final Map<List<String>, NavigableMap<ByteString, List<Sibling>>> buckets =
      new HashMap<>();
  private final Random coverage = new Random(1);
  private Map<List<String>, NavigableMap<ByteString, List<Sibling>>> outdated = Map.of();
  private int laggingReplicas;
  private Duration backdating = Duration.ZERO;
  private Instant lastWrite = Instant.EPOCH;
  private long writes;
  private long largestFold;

  FakeBackend(boolean folds) {
    this.folds = folds;
  }

  static byte[] error(String text) {
    return new MessageWriter().text(1, text).number(2, 0).frame(0);
  }

  /** The most bytes that one fold made the server hold. */
  synchronized long largestFold() {
    return largestFold;
  }

  /** Removes a key without a trace, as Riak does a few seconds after a deletion. */
  synchronized void reap(String key) {
    buckets.values().forEach(bucket -> bucket.remove(ByteString.copyFromUtf8(key)));
  }

  /** Dates the writes from now on so far back. */
  synchronized void backdate(Duration age) {
    backdating = age;
  }

  /**
   * So many of the three replicas of every key miss all writes from now on. Each fold or listing
   * then asks one replica by chance, and a get that does not wait for all hears those first.
   */
  synchronized void letReplicasLag(int count) {
    laggingReplicas = count;
    outdated = new HashMap<>();
    buckets.forEach((name, bucket) -> outdated.put(name, new TreeMap<>(bucket)));
  }

  synchronized List<byte[]> answer(int code, Fields request) throws IOException {
    int typeField =
        Map.of(GET, 13, PUT, 16, DELETE, 13, LIST_KEYS, 3, INDEX, 12, FOLD, 9).get(code);
    String type = request.text(typeField, "default");
    if (!type.equals("default") && !type.equals(RiakWire.SIBLINGS_TYPE)) {
      return List.of(error(unknownType(code, type)));
    }
    if (!folds && (code == INDEX || code == FOLD)) {
      return List.of(error("{error,{indexes_not_supported,riak_kv_bitcask_backend}}"));
    }
    List<String> name = List.of(type, request.text(1, ""));
    var bucket =
        asksLaggingReplicas(code, request)
            ? outdated.getOrDefault(name, new TreeMap<>(KeySample.KEY_ORDER))
            : buckets.computeIfAbsent(name, absent -> new TreeMap<>(KeySample.KEY_ORDER));
    return switch (code) {
      case GET -> List.of(get(bucket.get(request.bytes(2)), request).frame(GET + 1));
      case PUT, DELETE -> List.of(write(code, bucket, request, !type.equals("default")));
      case LIST_KEYS -> listKeys(bucket);
      case INDEX -> index(bucket, request);
      default -> fold(bucket, request);
    };
  }

  private boolean asksLaggingReplicas(int code, Fields request) {
    return switch (code) {
      case PUT, DELETE -> false;
      case GET -> laggingReplicas > REPLICAS / 2 && !request.all().hasField(3);
      default -> coverage.nextInt(REPLICAS) < laggingReplicas;
    };
  }

  private static String unknownType(int code, String type) {
    return switch (code) {
      case LIST_KEYS -> "No bucket-type named '" + type + "'";
      case FOLD, INDEX ->
          "Error processing incoming message: error:{badmatch,\n {error,\n {function_clause,\n"
              + " [{proplists,get_value,\n [n_val,\n {error,no_type},\n undefined]";
      default -> "no_type";
    };
  }

  private static MessageWriter get(List<Sibling> siblings, Fields request) {
    if (siblings == null) {
      return new MessageWriter();
    }
    if (siblings.stream().allMatch(sibling -> sibling.value() == null)) {
      return new MessageWriter().text(2, request.number(9, 0) == 1 ? clock(siblings) : null);
    }
    return object(siblings);
  }

  private byte[] write(
      int code, Map<ByteString, List<Sibling>> bucket, Fields request, boolean keepsSiblings)
      throws IOException {
    ByteString key = request.bytes(2);
    if (code == PUT && request.number(10, 0) == 1 && bucket.containsKey(key)) {
      return error("match_found");
    }
    List<Sibling> siblings = new ArrayList<>(bucket.getOrDefault(key, List.of()));
    long seen = Long.parseLong(request.text(code == PUT ? 3 : 4, "0"));
    siblings.removeIf(sibling -> !keepsSiblings || sibling.write() <= seen);
    ByteString value = code == PUT ? Fields.of(request.bytes(4)).bytes(1) : null;
    // Writes are microseconds apart, so whole seconds cannot order them.
    Instant now = Instant.now().minus(backdating).truncatedTo(ChronoUnit.MICROS);
    lastWrite = now.isAfter(lastWrite) ? now : lastWrite.plus(1, ChronoUnit.MICROS);
    siblings.add(0, new Sibling(value, ++writes, lastWrite));
    bucket.put(key, siblings);
    return new MessageWriter().frame(code + 1);
  }

  private static List<byte[]> listKeys(Map<ByteString, List<Sibling>> bucket) {
    var keys = new ArrayList<>(bucket.keySet());
    Collections.shuffle(keys, new Random(keys.size()));
    return stream(LIST_KEYS, keys, (frame, key) -> frame.bytes(1, key), done(2));
  }

  private static List<byte[]> index(
      NavigableMap<ByteString, List<Sibling>> bucket, Fields request) {
    if (request.text(2, "").equals("$key")) {
      var range = bucket.subMap(request.bytes(5), true, request.bytes(6), true);
      return stream(
          INDEX,
          List.copyOf(range.descendingKeySet()),
          (frame, key) -> frame.bytes(1, key),
          done(4));
    }
    ByteString after = request.bytes(10) == null ? ByteString.EMPTY : request.bytes(10);
    long most = request.number(9, Long.MAX_VALUE);
    List<ByteString> keys = bucket.tailMap(after, false).keySet().stream().limit(most).toList();
    MessageWriter last = done(4).bytes(3, keys.size() == most ? keys.get(keys.size() - 1) : null);
    return stream(INDEX, keys, (frame, key) -> frame.bytes(1, key), last);
  }

  private List<byte[]> fold(NavigableMap<ByteString, List<Sibling>> bucket, Fields request) {
    ByteString end = request.bytes(3);
    if (end != null && request.all().hasField(7)) {
      return List.of(error("{error,{worker_crash,{bad_return_value,stop_fold}}}"));
    }
    var range = end == null ? bucket : bucket.headMap(end, false);
    var keys = range.keySet().stream().filter(key -> !precedes(key, request.bytes(2))).toList();
    List<byte[]> frames =
        stream(
            FOLD,
            keys,
            (frame, key) ->
                frame.message(
                    1, new MessageWriter().bytes(1, key).message(2, object(bucket.get(key)))),
            done(3));
    largestFold = Math.max(largestFold, frames.stream().mapToLong(frame -> frame.length).sum());
    return frames;
  }

  private static boolean precedes(ByteString key, ByteString other) {
    return KeySample.KEY_ORDER.compare(key, other) < 0;
  }

  private static MessageWriter done(int field) {
    return new MessageWriter().flag(field, true);
  }

  private static List<byte[]> stream(
      int code,
      List<ByteString> keys,
      BiConsumer<MessageWriter, ByteString> add,
      MessageWriter last) {
    var frames = new ArrayList<byte[]>();
    for (int from = 0; from < keys.size(); from += ITEMS_PER_FRAME) {
      var frame = new MessageWriter();
      keys.subList(from, Math.min(from + ITEMS_PER_FRAME, keys.size()))
          .forEach(key -> add.accept(frame, key));
      frames.add(frame.frame(code + 1));
    }
    frames.add(last.frame(code + 1));
    return frames;
  }

  private static MessageWriter object(List<Sibling> siblings) {
    var object = new MessageWriter();
    for (Sibling sibling : siblings) {
      Instant modified = sibling.modified();
      MessageWriter content =
          new MessageWriter()
              .bytes(1, sibling.value() == null ? ByteString.EMPTY : sibling.value())
              .text(5, "vtag")
              .number(7, modified.getEpochSecond())
              .number(8, modified.getNano() / 1000);
      object.message(1, sibling.value() == null ? content.flag(11, true) : content);
    }
    return object.text(2, clock(siblings));
  }

  private static String clock(List<Sibling> siblings) {
    return String.valueOf(siblings.get(0).write());
  }
}
