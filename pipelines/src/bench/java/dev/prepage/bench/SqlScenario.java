package dev.prepage.bench;

import dev.prepage.store.jdbc.SqlServer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;

/** A build from PostgreSQL, against exporting the same rows with psql and building that file. */
final class SqlScenario implements Scenario {
  private static final String QUERY =
      "SELECT id, author, title, score, tags, body, updated_at FROM posts";

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    Path export = bench.scratch().resolve("export.jsonl");
    bench.warmLauncher();
    try (var server = SqlServer.postgresql()) {
      Program psql =
          Program.of("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-v", "FETCH_COUNT=10000")
              .with("-h", "127.0.0.1", "-p", server.port(), "-U", "site", "-d", "postgres")
              .env("PGPASSWORD", SqlServer.PASSWORD);
      psql.with("-c", "CREATE UNLOGGED TABLE lines (line json)")
          .with("-c", "\\copy lines FROM '" + feed + "'")
          .with(
              "-c",
              "CREATE UNLOGGED TABLE posts AS SELECT post.* FROM lines, json_to_record(line) AS post (id text, author text, title text, score integer, tags text[], body text, updated_at timestamptz)")
          .with("-c", "DROP TABLE lines", "-c", "VACUUM ANALYZE posts")
          .run();
      Program exporting =
          psql.with("-o", export, "-c", "SELECT row_to_json(post) FROM (" + QUERY + ") post");
      Program querying = bench.buildFeed(server.urlWithPassword(), "--query", QUERY);

      var contenders = new LinkedHashMap<String, Callable<Usage>>();
      contenders.put("psql writes JSON Lines", exporting::run);
      contenders.put("build of that file", () -> bench.fromEmpty(bench.buildFeed(export)));
      contenders.put("build through JDBC", () -> bench.fromEmpty(querying));
      Table.ofUsage(Table.text(count) + " rows", bench.inTurn(contenders));
    }
  }
}
