package dev.prepage.bench;

import static com.toshiba.mwcloud.gs.GSType.DOUBLE;
import static com.toshiba.mwcloud.gs.GSType.INTEGER;
import static com.toshiba.mwcloud.gs.GSType.STRING;
import static com.toshiba.mwcloud.gs.GSType.TIMESTAMP;
import static dev.prepage.store.griddb.TestGridDb.column;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.griddb.TestGridDb;
import dev.prepage.store.source.StoreRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/** A million rows with composite keys from a real GridDB, with every page checked. */
final class GridDbScenario implements Scenario {
  private static final int PAGE_SIZE = 20;
  private static final int PUT_ROWS = 5_000;
  private static final String FROM_FILE = "Build from a file";
  private static final String FROM_GRIDDB = "Build from GridDB";
  private static final String BARE_READ = "Bare partial-execution read";

  private record Call(
      String name, String phone, Instant at, int minutes, double cost, String note) {
    private static final DateTimeFormatter MILLIS =
        new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    Object[] row() {
      return new Object[] {name, phone, Date.from(at), minutes, cost, note};
    }

    String json() {
      return "{\"name\":\"%s\",\"phone\":\"%s\",\"called_at\":\"%s\",\"minutes\":%s,\"cost\":%s,\"note\":\"%s\"}"
          .formatted(name, phone, MILLIS.format(at), minutes, cost, note);
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    if (!TestGridDb.isReal()) {
      System.out.println("Skipped: " + TestGridDb.VARIABLE + " names no server.");
      return;
    }
    List<Call> calls = calls(bench.size(1_000_000));
    Path file = bench.scratch().resolve("calls.jsonl");
    Files.write(file, calls.stream().map(Call::json).toList());
    try (var grid = new TestGridDb()) {
      String container = load(grid, calls);
      calls.sort(
          Comparator.comparing(Call::at)
              .reversed()
              .thenComparing(Call::name)
              .thenComparing(Call::phone));
      report(calls.size(), measure(bench, container, file, calls));
    }
  }

  private static Map<String, List<Usage>> measure(
      Bench bench, String container, Path file, List<Call> sorted) throws Exception {
    StoreUri uri = StoreUri.parse(TestGridDb.uri(), 10001, StoreRequest.PASSWORD_VARIABLE);
    String password = uri.password().reveal().orElseThrow();
    Program build =
        bench
            .prepage("build", "--name", "calls", "--sort", "called_at")
            .env(StoreRequest.PASSWORD_VARIABLE, password);
    Program fromFile = build.with(file, "--key", "name,phone");
    Program fromGridDb =
        build.with(uri.toString().replace("://", "://" + uri.user() + "@"), "--bucket", container);
    Program query =
        bench
            .java(
                GridDbQuery.class,
                uri.hosts().stream().map(Object::toString).collect(joining(",")),
                String.join("/", uri.path()),
                uri.user(),
                container)
            .env(StoreRequest.PASSWORD_VARIABLE, password);

    bench.warmLauncher();
    for (Program program : List.of(fromFile, fromGridDb)) {
      bench.fromEmpty(program);
      checkPages(bench, sorted);
    }
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put(FROM_GRIDDB, () -> bench.fromEmpty(fromGridDb));
    contenders.put(FROM_FILE, () -> bench.fromEmpty(fromFile));
    contenders.put(BARE_READ, query.with("select *", true, sorted.size())::run);
    String onePage = "select * order by called_at desc limit " + PAGE_SIZE;
    contenders.put(
        "GridDB's ORDER BY, one page",
        query.with(onePage, false, Math.min(PAGE_SIZE, sorted.size()))::run);
    return bench.inTurn(contenders);
  }

  private static void report(int rows, Map<String, List<Usage>> results) {
    Table.ofUsage(Table.text(rows) + " rows", results);
    double read =
        Bench.median(
            results.get(BARE_READ).stream().map(usage -> Double.valueOf(usage.out())).toList());
    double sum = read + Usage.median(results.get(FROM_FILE)).wall();
    System.out.printf(
        Locale.ROOT,
        "%nEvery page equals a plain sort. CPU and memory are the client's, not the server's.%n"
            + "The build takes %.2f times the file build plus the bare read (%.2f s without its JVM's start).%n",
        Usage.median(results.get(FROM_GRIDDB)).wall() / sum,
        read);
  }

  /** Names repeat, and one call in 20 shares its time with many, so both key parts break ties. */
  private static List<Call> calls(long count) {
    var random = new SplittableRandom(1);
    long newest = Instant.parse("2026-12-31T00:00:00Z").toEpochMilli();
    var calls = new ArrayList<Call>();
    for (long i = 0; i < count; i++) {
      long at = newest - random.nextLong(365 * 86_400_000L);
      at -= random.nextInt(20) == 0 ? at % 86_400_000 : 0;
      calls.add(
          new Call(
              "caller-" + random.nextInt(5_000),
              "555-" + i,
              Instant.ofEpochMilli(at),
              random.nextInt(120),
              random.nextInt(4_000) / 4.0,
              "call back soon ".repeat(random.nextInt(4, 20))));
    }
    return calls;
  }

  private static String load(TestGridDb grid, List<Call> calls) throws IOException {
    String container =
        grid.collection(
            2,
            column("name", STRING),
            column("phone", STRING),
            column("called_at", TIMESTAMP),
            column("minutes", INTEGER),
            column("cost", DOUBLE),
            column("note", STRING));
    for (int from = 0; from < calls.size(); from += PUT_ROWS) {
      grid.putAll(container, calls.stream().skip(from).limit(PUT_ROWS).map(Call::row).toList());
    }
    return container;
  }

  private static void checkPages(Bench bench, List<Call> sorted) throws Exception {
    var mapper = new ObjectMapper();
    String prefix = bench.pagePrefix("calls");
    for (int from = 0; from < sorted.size(); from += PAGE_SIZE) {
      JsonNode page = mapper.readTree(bench.redis().sync().get(prefix + (from / PAGE_SIZE + 1)));
      JsonNode entries = page.get("entries");
      assertThat(page.get("totalEntries").asInt()).isEqualTo(sorted.size());
      assertThat(entries.size()).isEqualTo(Math.min(PAGE_SIZE, sorted.size() - from));
      for (int i = 0; i < entries.size(); i++) {
        Call call = sorted.get(from + i);
        assertThat(entries.get(i).get("key").toString())
            .isEqualTo("[\"" + call.name() + "\",\"" + call.phone() + "\"]");
        assertThat(entries.get(i).get("value").toString()).isEqualTo(call.json());
      }
    }
  }
}
