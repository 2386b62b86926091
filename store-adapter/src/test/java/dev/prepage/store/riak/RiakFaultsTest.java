package dev.prepage.store.riak;

import static dev.prepage.store.riak.FakeBackend.FOLD;
import static dev.prepage.store.riak.FakeBackend.GET;
import static dev.prepage.store.riak.FakeBackend.INDEX;
import static dev.prepage.store.riak.FakeBackend.LIST_KEYS;
import static dev.prepage.store.riak.FakeBackend.PUT;
import static dev.prepage.store.riak.RiakBuckets.fill;
import static dev.prepage.store.riak.RiakBuckets.numbersBelow;
import static dev.prepage.store.riak.RiakBuckets.numbersIn;
import static dev.prepage.store.riak.RiakBuckets.posts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.store.source.StoreRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RiakFaultsTest {
  private static final int ENTRIES = 400;
  private static final int ALWAYS = Integer.MAX_VALUE;

  /** The timeout also shortens the pauses between attempts. */
  private static final String IMPATIENT = "?read=folds&timeout=1s";

  @AutoClose private final FakeRiak leveled = FakeRiak.leveled();
  @AutoClose private final FakeRiak bitcask = FakeRiak.bitcask();

  @BeforeEach
  void fillBoth() throws Exception {
    fill(leveled, "k", ENTRIES, 0);
    fill(bitcask, "k", ENTRIES, 0);
  }

  static Stream<Named<Fault>> passingFaults() {
    return Stream.of(
        named("timeout at once", Fault.errorAfter(0, "timeout")),
        named("timeout after data", Fault.errorAfter(1, "{error,timeout}")),
        named("overload", Fault.errorAfter(0, "overload")),
        named("crash", Fault.errorAfter(2, "{error,{worker_crash,{bad_return_value,stop_fold}}}")),
        named("no done", Fault.hangUpAfter(1)),
        named("half a frame", Fault.hangUpInsideTheFirstFrame()));
  }

  @ParameterizedTest
  @MethodSource("passingFaults")
  void aFaultThatPassesLosesAndRepeatsNothing(Fault fault) {
    leveled.misbehave(INDEX, 2, fault);
    var scan = RiakSource.open(posts(leveled.uri() + IMPATIENT)).scan();
    leveled.misbehave(FOLD, 3, fault);
    var folded = new CollectingSink(scan);
    scan.partitions().forEach(folded::read);
    bitcask.misbehave(LIST_KEYS, 2, fault);
    bitcask.misbehave(GET, 3, fault);

    assertComplete(folded);
    assertComplete(read(bitcask));
  }

  @Test
  void aFoldThatOftenTimesOutFinishesWhileItGetsFurther() throws Exception {
    fill(leveled, "k", 1_000, 0);
    leveled.misbehave(
        FOLD,
        ALWAYS,
        (request, frames) ->
            frames.size() > 2
                ? Fault.errorAfter(1, "{error,timeout}").apply(request, frames)
                : frames);

    assertThat(numbersIn(read(leveled))).isEqualTo(numbersBelow(1_000));
  }

  @Test
  void aStreamThatNeverSaysDoneFails() {
    var scan = RiakSource.open(posts(leveled.uri() + IMPATIENT)).scan();
    leveled.misbehave(FOLD, ALWAYS, Fault.hangUpAfter(ALWAYS));
    bitcask.misbehave(LIST_KEYS, ALWAYS, Fault.hangUpAfter(ALWAYS));

    assertThatThrownBy(() -> scan.partitions().forEach(new CollectingSink(scan)::read))
        .hasMessageEndingWith("the connection ended before the answer was complete");
    assertFails(bitcask, "the connection ended before the answer was complete");
  }

  @Test
  void aContinuationThatRepeatsFails() {
    byte[] last = new MessageWriter().text(3, "a").flag(4, true).frame(INDEX + 1);
    leveled.misbehave(INDEX, ALWAYS, (request, frames) -> List.of(frames.get(0), last));

    assertFails(leveled, "repeated a continuation");
  }

  @Test
  void aFoldOutOfOrderFails() {
    leveled.misbehave(
        FOLD,
        ALWAYS,
        (request, frames) -> frames.size() > 2 ? List.of(frames.get(1), frames.get(0)) : frames);

    assertFails(leveled, "out of order");
  }

  @Test
  void overloadIsNeverTakenForNotFoundAndLeavesNoConnection() {
    bitcask.misbehave(GET, ALWAYS, Fault.errorAfter(0, "overload"));

    assertFails(bitcask, "bucket \"posts\": gave up after repeated failures: overload");
    Eventually.holds("all connections are closed", () -> bitcask.openConnections() == 0);
  }

  @Test
  void deletedAndVanishedKeysAreCounted() throws Exception {
    for (FakeRiak riak : List.of(leveled, bitcask)) {
      try (var wire = new RiakWire(posts(riak.uri()))) {
        wire.delete("k1", null);
      }
    }
    bitcask.misbehave(
        LIST_KEYS,
        1,
        (request, frames) -> {
          bitcask.backend.reap("k2");
          return frames;
        });

    assertThat(read(leveled).events).containsExactly(SourceEvent.DELETED);
    assertThat(read(bitcask).events).containsExactly(SourceEvent.DELETED, SourceEvent.VANISHED);
  }

  @Test
  void namedKeysListNothing(@TempDir Path folder) throws Exception {
    Path keys = Files.writeString(folder.resolve("keys"), "k7\n");
    var request = StoreRequest.of(leveled.uri(), "posts").with("keys", keys.toString());

    assertThat(CollectingSink.readAll(RiakSource.open(request)).values()).containsExactly("7");
    assertThat(Stream.of(FOLD, INDEX, LIST_KEYS).map(leveled::requests)).containsOnly(0);
  }

  @Test
  void hostsShareTheGetsAndStandInForASilentAndABrokenOne() throws Exception {
    try (FakeRiak silent = bitcask.anotherNode();
        FakeRiak broken = bitcask.anotherNode()) {
      silent.misbehave(GET, ALWAYS, Fault.silence());
      List.of(FOLD, LIST_KEYS, GET)
          .forEach(code -> broken.misbehave(code, ALWAYS, Fault.hangUpAfter(0)));

      assertComplete(
          RiakBuckets.read(broken.uri() + "," + silent.host() + "," + bitcask.host() + IMPATIENT));
      assertThat(silent.requests(GET)).isPositive();
    }
  }

  @Test
  void aNodeThatIsDownOrSilentIsNamed() throws Exception {
    leveled.misbehave(FOLD, ALWAYS, Fault.silence());
    try (var notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String down = "127.0.0.1:" + notListening.getLocalPort();

      assertThatThrownBy(() -> RiakBuckets.read(leveled.uri() + "," + down + "?timeout=200ms"))
          .hasMessageContaining(leveled.host() + ": no answer in time")
          .hasMessageContaining(down + ": ");
    }
  }

  @Test
  void anInterruptEndsTheWaitForASilentNode() throws Exception {
    leveled.misbehave(FOLD, ALWAYS, Fault.silence());
    var failure = new AtomicReference<Throwable>();
    var reader = new Thread(() -> RiakBuckets.read(leveled.uri() + "?timeout=900s"));
    reader.setUncaughtExceptionHandler((thread, thrown) -> failure.set(thrown));
    reader.start();
    Eventually.holds("the request has arrived", () -> leveled.requests(FOLD) > 0);

    reader.interrupt();

    Eventually.holds("the read has ended", () -> failure.get() != null);
    assertThat(failure.get()).hasMessageContaining("interrupted");
  }

  @Test
  void aMissingPermissionIsNotRetried() {
    String denial = "Permission denied: User 'ann' does not have 'riak_kv.index' on default/posts";
    leveled.misbehave(INDEX, ALWAYS, Fault.errorAfter(0, denial));

    assertThatThrownBy(() -> RiakBuckets.read(leveled.uri())).hasMessageContaining(denial);
    assertThat(leveled.requests(INDEX)).isOne();
  }

  @Test
  void aWriteWhoseAnswerIsLostIsStoredOnce() {
    var request = StoreRequest.of(leveled.uri(), "new").with("bucket-type", RiakWire.SIBLINGS_TYPE);
    try (BucketLoader loader = RiakLoader.open(request)) {
      leveled.misbehave(PUT, 1, Fault.errorAfter(0, "timeout"));
      loader.insert(List.of("1".getBytes(UTF_8)), () -> UUID.randomUUID().toString());
      leveled.misbehave(PUT, 1, Fault.hangUpAfter(0));
      loader.replace(List.of(new StoredEntry("named", "2".getBytes(UTF_8))));
    }

    CollectingSink read = CollectingSink.readAll(RiakSource.open(request));
    assertThat(read.values()).containsExactlyInAnyOrder("1", "2");
    assertThat(read.events).isEmpty();
  }

  private static CollectingSink read(FakeRiak riak) {
    return RiakBuckets.read(riak.uri() + IMPATIENT);
  }

  private static void assertComplete(CollectingSink read) {
    assertThat(numbersIn(read)).isEqualTo(numbersBelow(ENTRIES));
    assertThat(read.events).isEmpty();
  }

  private static void assertFails(FakeRiak riak, String cause) {
    assertThatThrownBy(() -> read(riak))
        .isInstanceOfSatisfying(
            PrepageException.class,
            e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.FAILED))
        .hasMessageContaining(riak.host())
        .hasMessageContaining(cause);
  }
}
