package dev.prepage.bench;

import java.nio.file.Path;

/** The peer: DuckDB makes the feed's pages, and redis-cli pipes them into Redis. */
final class DuckDb {
  static final String PAGE_PREFIX = "duckdb:";

  private DuckDb() {}

  static Program pages(Bench bench, Path feed) throws Exception {
    Path sql = Path.of(DuckDb.class.getResource("duckdb-pages.sql").toURI());
    // DuckDB spills into its working folder.
    String script = "cd \"$1\" && duckdb -f \"$2\" | redis-cli -p \"$3\" --pipe --pipe-timeout 0";
    return Program.of("bash", "-o", "pipefail", "-c", script, "duckdb")
        .with(bench.scratch(), sql, bench.redis().port())
        .env("IN", feed);
  }
}
