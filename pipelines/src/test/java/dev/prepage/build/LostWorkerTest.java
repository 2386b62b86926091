package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.build.PlainSort.Options;
import dev.prepage.build.PlainSort.Post;
import dev.prepage.compact.KeyAudit;
import dev.prepage.model.listing.Listing;
import dev.prepage.reader.Entry;
import dev.prepage.reader.Group;
import dev.prepage.reader.PageReader;
import dev.prepage.runner.StandaloneFlink;
import dev.prepage.runs.Sizes;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.temp.ObjectStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostWorkerTest {
  /** One dies once the runs are written, and one once it has sent a range's pages. */
  @Test
  void aWorkerThatDiesInEachPipelineLeavesTheSamePages(@TempDir Path home, @TempDir Path shared)
      throws Exception {
    List<Post> bucket = ShrunkenBuild.bucket(2_000);
    var options = new Options("feed", true, true, 7, true, false, false, true, Integer.MAX_VALUE);
    try (RedisServer redis = RedisServer.start();
        var flink = new StandaloneFlink(home)) {
      flink.addTaskManagers(3, Map.of());
      ObjectStore.crashAt(shared, "mask");
      ObjectStore.crashAt(shared, "index");

      BuildReport report =
          Build.from(MemorySource.inParts(bucket, 500))
              .listing(options.listing())
              .listing(
                  Listing.named("compact")
                      .sort("at?")
                      .key("id")
                      .groupBy("tags")
                      .index(true)
                      .compact(true)
                      .build())
              .into(PageStoreAddress.of(redis.uri(), "prepage"))
              .runner(Runner.FLINK)
              .beamOptions(
                  List.of(
                      "--flinkMaster=" + flink.address(),
                      "--parallelism=1",
                      "--tempLocation=" + home))
              .tempLocation(ObjectStore.uri(shared, 0))
              .sizes(new Sizes(40_000, 10_000, 50_000, 16, 4))
              .run()
              .orThrow();

      new PlainSort(bucket, options).assertIsPublished(report.listings().get(0), redis);
      assertCompactEqualsPlain(redis.uri());
      assertThat(flink.liveTaskManagers()).isEqualTo(1);
      assertThat(shared).isEmptyDirectory();
      assertThat(flink.get("/jobs").get("jobs")).hasSize(2);
      for (JsonNode job : flink.get("/jobs").get("jobs")) {
        JsonNode failures = flink.get("/jobs/" + job.get("id").asText() + "/exceptions");
        assertThat(failures.at("/exceptionHistory/entries")).isNotEmpty();
      }
    }
  }

  private static void assertCompactEqualsPlain(String uri) {
    try (PageReader reader = PageReader.open(uri);
        var audit = new KeyAudit(uri)) {
      audit.assertExact("compact");
      for (Group group : reader.listing("feed").groups(1).groups()) {
        Function<String, List<String>> entries =
            name ->
                reader.listing(name).group(group.values()).stream().map(Entry::toString).toList();
        assertThat(entries.apply("compact")).isEqualTo(entries.apply("feed"));
      }
    }
  }
}
