package dev.prepage.store.redis.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.prepage.model.StoredEntry;
import dev.prepage.store.Stores;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Fills and reads buckets for tests. */
final class RedisBuckets {
  private static final AtomicInteger COUNT = new AtomicInteger();

  private RedisBuckets() {}

  static String newPrefix() {
    return "bucket" + COUNT.incrementAndGet() + ":";
  }

  static Map<String, String> numbered(int count) {
    return IntStream.range(0, count).boxed().collect(toMap(n -> "k" + n, n -> "{\"n\":" + n + "}"));
  }

  static Source filled(String uri, String prefix, Map<String, String> values) {
    StoreRequest request = StoreRequest.of(uri, prefix);
    try (BucketLoader loader = Stores.loader(request)) {
      loader.replace(
          values.entrySet().stream()
              .map(value -> new StoredEntry(value.getKey(), value.getValue().getBytes(UTF_8)))
              .toList());
    }
    return Stores.source(request);
  }

  /** Fails if a key came twice. */
  static Map<String, String> byKey(CollectingSink read) {
    return read.entries.stream()
        .collect(toMap(entry -> entry.key().get(0), entry -> new String(entry.value(), UTF_8)));
  }

  static Map<String, String> read(StoreRequest request) {
    return byKey(CollectingSink.readAll(Stores.source(request)));
  }
}
