package dev.prepage.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdOutputStream;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;

/** The feed in each form that files can have, against JSON Lines. */
final class InputsScenario implements Scenario {
  private static final List<String> COLUMNS =
      List.of("id", "author", "title", "score", "tags", "body", "updated_at");

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    String name = "feed-" + count;
    var builds = new LinkedHashMap<String, Callable<Program>>();
    builds.put(
        "CSV", () -> bench.buildFeed(bench.text(name + ".csv", out -> writeTable(feed, out))));
    builds.put(
        "wrapped JSON",
        () ->
            bench.buildFeed(
                bench.text(name + "-wrapped.json", out -> writeWrapped(feed, out)),
                "--entries",
                "items"));
    builds.put("zstd", () -> bench.buildFeed(compressed(bench, feed)));
    builds.put(
        "a command", () -> bench.buildFeed("--command=cat \"$FEED\"").env("FEED", feed.toString()));

    // Ten million whole entries would need more Redis than most machines have.
    Object[] fields = count > 2_000_000 ? new Object[] {"--fields", "author,score"} : new Object[0];
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("JSON Lines", () -> bench.fromEmpty(bench.buildFeed(feed, fields)));
    for (var build : builds.entrySet()) {
      if (bench.wants(build.getKey())) {
        Program program = build.getValue().call().with(fields);
        contenders.put(build.getKey(), () -> bench.fromEmpty(program));
      }
    }
    bench.warmLauncher();
    Table.ofUsage(Table.text(count) + " entries", bench.inTurn(contenders));
  }

  private static Path compressed(Bench bench, Path feed) throws IOException {
    return bench.input(
        feed.getFileName() + ".zst",
        path -> {
          try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(path))) {
            Files.copy(feed, out);
          }
        });
  }

  private static void writeWrapped(Path feed, Writer out) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(feed)) {
      out.write("{\"title\":\"feed\",\"items\":[" + lines.readLine());
      for (String line; (line = lines.readLine()) != null; ) {
        out.append(',').append(line);
      }
      out.write("]}");
    }
  }

  /** The tags stay JSON within their cell, so that every row has quotes. */
  private static void writeTable(Path feed, Writer out) throws IOException {
    var json = new ObjectMapper();
    CsvWriter table = CsvWriter.builder().build(out).writeRecord(COLUMNS);
    try (BufferedReader lines = Files.newBufferedReader(feed)) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonNode entry = json.readTree(line);
        table.writeRecord(
            COLUMNS.stream()
                .map(entry::get)
                .map(cell -> cell.isTextual() ? cell.asText() : cell.toString())
                .toList());
      }
    }
    table.flush();
  }
}
