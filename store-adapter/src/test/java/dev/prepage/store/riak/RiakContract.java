package dev.prepage.store.riak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.store.source.StoreKeys;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold on every backend, for the fake and for a real node alike. */
abstract class RiakContract extends SourceContract {
  private final String bucket = "test-" + UUID.randomUUID();

  abstract String uri();

  @Override
  protected Source bucketOf(Map<String, String> values) {
    try (BucketLoader loader = RiakLoader.open(plain())) {
      loader.replace(values.keySet().stream().map(key -> entry(key, values.get(key))).toList());
    }
    return RiakSource.open(plain());
  }

  @Test
  void lastModifiedTellsApartWritesWithinOneSecond() throws Exception {
    List<String> keys = IntStream.range(0, 20).mapToObj(n -> "k" + n * 7 % 20).toList();
    try (var wire = new RiakWire(plain())) {
      for (String key : keys) {
        wire.put(key, "{}");
      }
    }

    assertThat(
            read(plain()).entries.stream()
                .sorted(Comparator.comparing(StoredEntry::modified))
                .map(entry -> entry.key().get(0)))
        .isEqualTo(keys);
  }

  @Test
  void aDeletionIsNoEntryButAnEmptyValueIs() throws Exception {
    try (var wire = new RiakWire(plain())) {
      wire.put("empty", "");
      wire.put("gone", "{}");
      wire.delete("gone", wire.get("gone").clock());
    }

    CollectingSink read = read(plain());

    assertThat(read.values()).containsExactly("");
    // A real node forgets the deletion after three seconds.
    assertThat(read.events).hasSizeLessThan(2).doesNotContain(RiakObject.SIBLINGS);
  }

  @Test
  void theNewestSiblingThatIsNotADeletionWins() throws Exception {
    try (var wire = new RiakWire(typed())) {
      wire.put("two", "9");
      wire.put("two", "2");
      wire.put("half-deleted", "3");
      ByteString beforeTheSecondWrite = wire.get("half-deleted").clock();
      wire.put("half-deleted", "4");
      wire.delete("half-deleted", beforeTheSecondWrite);
    }

    CollectingSink read = read(typed());

    assertThat(read.values()).containsExactlyInAnyOrder("2", "4");
    assertThat(read.events).containsExactly(RiakObject.SIBLINGS, RiakObject.SIBLINGS);
  }

  @Test
  void eachTypeHasBucketsOfItsOwn() throws Exception {
    bucketOf(Map.of("a", "1"));

    assertThat(read(typed()).entries).isEmpty();
    assertThat(read(request("default", null)).values()).containsExactly("1");
  }

  @Test
  void anUnknownTypeIsNamed(@TempDir Path folder) throws Exception {
    Path keys = Files.writeString(folder.resolve("keys"), "a");

    for (StoreRequest request : List.of(request("nosuch", null), request("nosuch", keys))) {
      assertThatThrownBy(() -> read(request))
          .isInstanceOf(PrepageException.class)
          .hasMessageContaining("\"nosuch\"")
          .hasMessageEndingWith("check --bucket-type");
    }
  }

  @Test
  void keysThatAreNotUtf8StayApartAndCanBeNamed(@TempDir Path folder) throws Exception {
    List<ByteString> keys =
        List.of("00", "61fe", "61ff", "61efbfbd", "ffffff").stream()
            .map(ByteString::fromHex)
            .toList();
    try (var wire = new RiakWire(plain())) {
      for (ByteString key : keys) {
        wire.put(key, "{}");
      }
    }

    List<String> texts = keysOf(read(plain()));

    assertThat(texts.stream().map(StoreKeys::bytes).map(ByteString::copyFrom))
        .containsExactlyInAnyOrderElementsOf(keys);
    assertThat(keysOf(read(request(null, Files.write(folder.resolve("keys"), texts)))))
        .isEqualTo(texts);
  }

  @Test
  void readsOnlyTheNamedKeysAndCountsTheMissing(@TempDir Path folder) throws Exception {
    bucketOf(Map.of("a", "1", "b", "2", "c", "3"));
    Path keys = Files.writeString(folder.resolve("keys"), "c\nnever\na\nc\n");

    CollectingSink read = read(request(null, keys));

    assertThat(read.values()).containsExactly("3", "1");
    assertThat(read.events).containsExactly(SourceEvent.VANISHED);
  }

  @Test
  void loadingTwiceAddsNoSiblingAndKeepsTheTime() {
    try (BucketLoader loader = RiakLoader.open(typed())) {
      loader.replace(List.of(entry("same", "1"), entry("changed", "2")));
      Instant written = find("same").modified();

      loader.replace(List.of(entry("same", "1"), entry("changed", "3")));

      assertThat(find("same").modified()).isEqualTo(written);
      assertThat(read(typed()).values()).containsExactlyInAnyOrder("1", "3");
      assertThat(read(typed()).events).isEmpty();
    }
  }

  @Test
  void loadingReplacesSiblingsAndDeletions() throws Exception {
    try (var wire = new RiakWire(typed());
        BucketLoader loader = RiakLoader.open(typed())) {
      wire.put("two", "1");
      wire.put("two", "2");
      wire.put("gone", "3");
      wire.delete("gone", wire.get("gone").clock());

      loader.replace(List.of(entry("two", "2"), entry("gone", "4")));
    }

    CollectingSink read = read(typed());
    assertThat(read.values()).containsExactlyInAnyOrder("2", "4");
    assertThat(read.events).isEmpty();
  }

  @Test
  void aTakenKeyIsDrawnAgain() {
    bucketOf(Map.of("k0", "\"old\"", "k3", "\"old\""));
    var draws = new AtomicInteger();
    List<String> values = IntStream.range(0, 40).mapToObj(String::valueOf).toList();

    List<String> keys;
    try (BucketLoader loader = RiakLoader.open(plain())) {
      keys =
          loader.insert(
              values.stream().map(value -> value.getBytes(UTF_8)).toList(),
              () -> "k" + draws.getAndIncrement() / 2);
    }

    CollectingSink read = read(plain());
    assertThat(read.entries).hasSize(42);
    assertThat(keys.stream().map(key -> read.values().get(keysOf(read).indexOf(key))))
        .isEqualTo(values);
  }

  private StoredEntry find(String key) {
    CollectingSink read = read(typed());
    return read.entries.get(keysOf(read).indexOf(key));
  }

  private static List<String> keysOf(CollectingSink read) {
    return read.entries.stream().map(entry -> entry.key().get(0)).toList();
  }

  private static StoredEntry entry(String key, String value) {
    return new StoredEntry(key, value.getBytes(UTF_8));
  }

  /** Reads by gets, and checks that folding gives the same entries. */
  private static CollectingSink read(StoreRequest request) {
    CollectingSink got = CollectingSink.readAll(RiakSource.open(request));
    String uri = request.uri() + (request.uri().contains("?") ? "&" : "?") + "read=folds";
    var folding = new StoreRequest(uri, request.options(), request.pagePrefix());
    assertThat(CollectingSink.readAll(RiakSource.open(folding)).entries)
        .usingRecursiveComparison()
        .isEqualTo(got.entries);
    return got;
  }

  private StoreRequest plain() {
    return request(null, null);
  }

  private StoreRequest typed() {
    return request(RiakWire.SIBLINGS_TYPE, null);
  }

  private StoreRequest request(String type, Path keys) {
    return StoreRequest.of(uri(), bucket)
        .with("bucket-type", Stream.ofNullable(type).map(Object::toString).toArray(String[]::new))
        .with("keys", Stream.ofNullable(keys).map(Object::toString).toArray(String[]::new));
  }
}
