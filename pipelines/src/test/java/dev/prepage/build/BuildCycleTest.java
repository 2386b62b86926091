package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.PrepageException.Kind;
import dev.prepage.model.listing.Listing;
import dev.prepage.runs.Sizes;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCycleTest {
  private static RedisServer redis;

  @TempDir Path temp;

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    redis.close();
  }

  @AfterEach
  void leavesNoTempFiles() {
    redis.sync().flushall();
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void theSameEntriesAreUnchangedHoweverTheyAreSplit() {
    List<String> values = MemorySource.numbered(200).parts().get(0);
    ListingReport first = publish(new MemorySource(List.of(values)), news());

    ListingReport second =
        into(Build.from(new MemorySource(List.of(values.subList(90, 200), values.subList(0, 90)))))
            .sizes(new Sizes(2_000, 500, 500, 16, 3))
            .listing(news().build())
            .run()
            .listings()
            .get(0);

    assertThat(second.outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(second.generation()).isEqualTo(first.generation());
  }

  @Test
  void aChangedValueOrOptionOrALostPageIsPublishedAnew() {
    publish(MemorySource.of("{\"id\":1,\"n\":1}"), news());
    Source changed = MemorySource.of("{\"id\":1,\"n\":1.0}");

    assertThat(publish(changed, news()).outcome()).isEqualTo(Outcome.PUBLISHED);
    assertThat(publish(changed, news().pageSize(5)).outcome()).isEqualTo(Outcome.PUBLISHED);
    redis.sync().del("prepage:news:" + current() + ":1");
    assertThat(publish(changed, news().pageSize(5)).outcome()).isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void refusesUnderHalfUnlessAllowed() {
    String before = publish(MemorySource.numbered(100), news()).generation();

    assertRefused(
        publish(MemorySource.numbered(49), news()), "49 entries read", "100", "--allow-shrink");
    assertRefused(publish(MemorySource.numbered(100), news().where("n<49")), "49 entries listed");
    assertThat(current()).isEqualTo(before);
    assertThat(publish(MemorySource.numbered(50), news()).outcome()).isEqualTo(Outcome.PUBLISHED);
    assertThat(publish(MemorySource.numbered(1), news().allowShrink(true)).outcome())
        .isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void refusesAnEmptyListing() {
    assertRefused(publish(MemorySource.of(), news()), "no entries", "--allow-empty");
    assertRefused(publish(MemorySource.numbered(3), news().where("n>5")), "3 filtered");
    assertThat(current()).isNull();
  }

  @Test
  void namesBothOptionsWhenAnEmptyListingNeedsBoth() {
    String both = "--allow-empty with --allow-shrink";
    assertThat(publish(MemorySource.of(), news()).failure()).hasMessageNotContaining(both);
    publish(MemorySource.numbered(3), news());

    assertRefused(publish(MemorySource.of(), news()), both);
    assertRefused(publish(MemorySource.of(), news().allowEmpty(true)), both);
    assertThat(publish(MemorySource.of(), news().allowEmpty(true).allowShrink(true)).outcome())
        .isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void failsWhenAFailoverLosesThePointer() {
    String before = publish(MemorySource.numbered(3), news()).generation();
    Runnable failOver =
        () -> {
          redis.sync().set("prepage:{news}:current", before);
          redis.sync().hset("prepage:{news}:history", "kept", before);
        };

    ListingReport report = at(Phase.RETIRE, failOver).run().listings().get(0);

    assertThat(report.outcome()).isEqualTo(Outcome.FAILED);
    assertThat(report.failure().kind()).isEqualTo(Kind.FAILED);
    assertThat(recordedFailure()).contains("not published");
    assertThat(redis.sync().keys("prepage:news:*"))
        .isNotEmpty()
        .allMatch(key -> key.contains(before));
  }

  @Test
  void anUnexpectedErrorIsRecordedForStatus() {
    Build build =
        at(
            Phase.WRITE,
            () -> {
              throw new OutOfMemoryError("Java heap space");
            });

    assertThatThrownBy(build::run).isInstanceOf(OutOfMemoryError.class);
    assertThat(recordedFailure()).contains("Java heap space");
  }

  @Test
  void aLostLeaseFailsOnlyItsListing() {
    Runnable loseLease =
        () -> {
          redis.sync().del("prepage:{news}:lease");
          Eventually.holds("one renewer has given up", () -> leaseRenewers() == 1);
        };

    List<ListingReport> reports =
        at(Phase.READ, loseLease)
            .listing(Listing.named("other").sort("n").build())
            .run()
            .listings();

    assertThat(reports.get(0).failure()).hasMessageContaining("lost its lease on news");
    assertThat(reports.get(1).outcome()).isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void aBuildThatTakesALostLeaseLeavesTheJobItsTempFolder() {
    Runnable takeOver =
        () -> {
          redis.sync().del("prepage:{news}:lease");
          assertThat(publish(MemorySource.numbered(3), news()).outcome())
              .isEqualTo(Outcome.PUBLISHED);
        };

    List<ListingReport> reports =
        at(Phase.WRITE, takeOver)
            .listing(Listing.named("other").sort("n").build())
            .run()
            .listings();

    assertThat(reports.get(0).failure()).hasMessageContaining("lost its lease on news");
    assertThat(reports.get(1).outcome()).isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void aRefusedFirstBuildLeavesNothingButALaterOneIsRecorded() {
    assertRefused(publish(MemorySource.of(), news()), "no entries");
    assertThat(redis.sync().keys("*")).isEmpty();

    publish(MemorySource.numbered(3), news());
    assertRefused(publish(MemorySource.of(), news()), "no entries");
    assertThat(recordedFailure()).contains("no entries");
  }

  @Test
  void aUsageErrorIsNeverRecorded() {
    Build misused =
        at(
            Phase.READ,
            () -> {
              throw PrepageException.usage("a mistake");
            });

    assertThat(misused.run().listings().get(0).failure()).hasMessage("a mistake");
    assertThat(redis.sync().keys("*")).isEmpty();

    publish(MemorySource.numbered(3), news());
    assertThat(misused.run().listings().get(0).failure()).hasMessage("a mistake");
    assertThat(recordedFailure()).isNull();
  }

  @Test
  void longGroupValuesCountWhereverTheyStand() {
    var values = new ArrayList<String>();
    for (int n = 0; n < 500; n++) {
      String group = n < 20 ? n + ":".repeat(500) : "short";
      values.add("{\"id\":" + n + ",\"n\":1,\"g\":\"" + group + "\"}");
    }
    publish(new MemorySource(List.of(values)), news().groupBy("g").fields("id").pageSize(500));

    long stored =
        redis.sync().keys("prepage:news:*").stream()
            .mapToLong(key -> key.length() + redis.sync().strlen(key))
            .sum();
    try (PageStore store = PageStore.open(PageStoreAddress.of(redis.uri(), "prepage"))) {
      assertThat(store.status("news").current().orElseThrow().bytes())
          .isBetween(stored, stored * 5 / 4);
    }
  }

  @Test
  void namesRejectsAndToleratesAsManyAsAllowed(@TempDir Path folder) throws Exception {
    Source source = MemorySource.of("{\"id\":1,\"n\":1}", "{oops", "{\"n\":3}");
    Path rejects = folder.resolve("rejects.jsonl");

    assertRefused(
        publish(source, news().maxRejects("1")), "2 of 3", "part 0, entry 2", "part 0, entry 3");
    ListingReport report = publish(source, news().maxRejects("2").rejects(rejects));

    assertThat(report.counts()).isEqualTo(new Counts(3, 2, 0, 0, 0, 0, 1, 0));
    assertThat(Files.readAllLines(rejects))
        .hasSize(2)
        .first()
        .asString()
        .contains("part 0, entry 2");
  }

  @Test
  void oneListingOfAJobFailsAlone() {
    String large = "x".repeat(14 << 20);
    String[] values =
        IntStream.range(0, 5)
            .mapToObj(n -> "{\"id\":" + n + ",\"n\":1,\"text\":\"" + large + "\"}")
            .toArray(String[]::new);

    List<ListingReport> reports =
        into(Build.from(MemorySource.of(values)))
            .listing(Listing.named("typo").sort("m").fields("id").build())
            .listing(Listing.named("huge").sort("n").build())
            .listing(news().fields("id").build())
            .run()
            .listings();

    assertRefused(reports.get(0), "m");
    assertRefused(reports.get(1), "page 1 is over the limit");
    assertThat(reports.get(2).outcome()).isEqualTo(Outcome.PUBLISHED);
    assertThat(redis.sync().keys("*huge*")).isEmpty();
    assertThat(redis.sync().smembers("prepage:listings")).containsExactly("news");
  }

  @Test
  void readsAgainWhenTheBucketMoved() {
    var scans = new AtomicInteger();
    Source moving =
        new Source() {
          @Override
          public EntryTraits traits() {
            return EntryTraits.VALUES_ONLY;
          }

          @Override
          public Scan scan() {
            boolean moves = scans.incrementAndGet() == 1;
            return new Scan() {
              @Override
              public List<Partition> partitions() {
                return MemorySource.numbered(moves ? 7 : 10).scan().partitions();
              }

              @Override
              public void confirmComplete() {
                if (moves) {
                  throw new BucketMovedException("a slot moved");
                }
              }
            };
          }
        };

    assertThat(publish(moving, news()).counts().kept()).isEqualTo(10);
  }

  @Test
  void anInterruptedBuildCleansUp() {
    Thread builder = Thread.currentThread();
    Build build =
        into(Build.from(MemorySource.numbered(500)))
            .listing(news().pageSize(1).build())
            .listener(
                new BuildListener() {
                  private volatile Phase phase;

                  @Override
                  public void phase(Phase next, long total) {
                    phase = next;
                  }

                  @Override
                  public void advanced(long amount) {
                    if (phase == Phase.WRITE) {
                      phase = null;
                      builder.interrupt();
                    }
                  }
                });

    assertThatThrownBy(build::run)
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining("interrupted");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(redis.sync().keys("prepage:news:*")).isEmpty();
    assertThat(publish(MemorySource.numbered(3), news()).outcome()).isEqualTo(Outcome.PUBLISHED);
  }

  @Test
  void aDryRunGivesTheFirstPageWithoutRedis() {
    ListingReport report =
        Build.from(MemorySource.numbered(3))
            .tempLocation(temp.toString())
            .listing(news().pageSize(1).build())
            .dryRun()
            .listings()
            .get(0);

    assertThat(report.outcome()).isEqualTo(Outcome.DRY_RUN);
    assertThat(report.firstPage())
        .endsWith("[{\"key\":\"2\",\"sort\":2,\"value\":{\"id\":2,\"n\":2}}]}");
  }

  @Test
  void takesTheCallersOwnTransform() {
    var entries =
        Create.of(
            new BucketEntry(List.of("a"), "{\"n\":1}", null),
            new BucketEntry(List.of("b"), "{\"n\":2}", null),
            new BucketEntry(List.of("a"), "{\"n\":1}", null));

    ListingReport report =
        into(Build.from(entries, new EntryTraits(1, false, false, "n")))
            .listing(Listing.named("news").build())
            .run()
            .orThrow()
            .listings()
            .get(0);

    assertThat(report.counts().duplicates()).isEqualTo(1);
    assertThat(redis.sync().get("prepage:news:" + current() + ":1"))
        .endsWith(
            "[{\"key\":\"b\",\"sort\":2,\"value\":{\"n\":2}},{\"key\":\"a\",\"sort\":1,\"value\":{\"n\":1}}]}");
  }

  @Test
  void waitsForATransformsOtherBranches() {
    var transform = new FailsOncePlanned(temp.toString());

    BuildReport report =
        into(Build.from(transform, EntryTraits.VALUES_ONLY))
            .beamOptions(List.of("--targetParallelism=2"))
            .listing(news().build())
            .run();

    assertThat(report.listings().get(0).failure()).hasMessageContaining("a late failure");
    assertThat(current()).isNull();
  }

  @Test
  void aTransformThatGivesNothingIsAnEmptyBucket() {
    var nothing = Create.empty(SerializableCoder.of(BucketEntry.class));

    BuildReport report =
        into(Build.from(nothing, EntryTraits.VALUES_ONLY)).listing(news().build()).run();

    assertRefused(report.listings().get(0), "no entries");
  }

  private static Listing.Builder news() {
    return Listing.named("news").key("id").sort("n");
  }

  private ListingReport publish(Source source, Listing.Builder listing) {
    return into(Build.from(source)).listing(listing.build()).run().listings().get(0);
  }

  private Build into(Build build) {
    return build.into(PageStoreAddress.of(redis.uri(), "prepage")).tempLocation(temp.toString());
  }

  private Build at(Phase wanted, Runnable event) {
    return into(Build.from(MemorySource.numbered(4)))
        .listing(news().build())
        .listener(
            new BuildListener() {
              @Override
              public void phase(Phase phase, long total) {
                if (phase == wanted) {
                  event.run();
                }
              }
            });
  }

  private static long leaseRenewers() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("prepage-lease"))
        .count();
  }

  private static String recordedFailure() {
    return redis.sync().hget("prepage:{news}:history", "failure");
  }

  private static String current() {
    return redis.sync().get("prepage:{news}:current");
  }

  private static void assertRefused(ListingReport report, String... words) {
    assertThat(report.outcome()).isEqualTo(Outcome.FAILED);
    assertThat(report.failure()).hasMessageContainingAll(words);
    assertThat(report.failure().kind()).isEqualTo(Kind.REFUSED);
  }
}
