package dev.prepage.bench;

import dev.prepage.reader.PageReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;

/** A put into a live listing of ten million posts, beside one into a million. */
final class LiveSizesScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    String uri = bench.redis().uri();
    try (PageReader writing = PageReader.open(uri);
        PageReader checking = PageReader.builder().noticeWithin(Duration.ZERO).open(uri)) {
      var builds = new LinkedHashMap<String, List<Usage>>();
      var puts = new LinkedHashMap<String, Delays.Operation>();
      for (long size : List.of(bench.size(1_000_000), bench.size(10_000_000))) {
        String name = "feed-" + size;
        String row = Table.text(size) + " entries";
        Path feed = bench.feed(size);
        builds.put(row, List.of(LiveScenario.build(bench, name, feed).run()));
        var changes = new FeedChanges(feed, 10_000);
        puts.put(
            row, LiveScenario.putAndRead(changes, writing.writer(name), checking.listing(name)));
      }
      Table.ofUsage("A live build", builds);
      LiveScenario.compare(bench, "One put, until a reader sees it", puts);
    }
  }

  @Override
  public boolean onlyByName() {
    return true;
  }
}
