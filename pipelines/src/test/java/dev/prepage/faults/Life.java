package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.cli.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes a listing through every command, as a builder, a reader and a monitor. */
final class Life {
  private final Path folder;
  private final String builder;
  private final String reader;
  private final String monitor;
  private final StringBuilder output = new StringBuilder();
  private int edition;

  Life(Path folder, String uri) {
    this(folder, uri, uri, uri);
  }

  Life(Path folder, String builder, String reader, String monitor) {
    this.folder = folder;
    this.builder = builder;
    this.reader = reader;
    this.monitor = monitor;
  }

  void live(Shape shape, Runnable betweenBuilds) {
    String name = shape.listing();
    build(shape, 1);
    betweenBuilds.run();
    build(shape, 2);
    build(shape, 3);
    assertThat(build(shape, 3).json().get("outcome").asText()).isEqualTo("unchanged");
    assertReads(shape, 3);
    run("rollback", name, "--redis", builder);
    assertReads(shape, 2);
    assertThat(run("status", "--max-age", "1h", "--redis", monitor).out()).contains(name, "HELD");
    run("resume", name, "--redis", builder);
    run("drop", name, "--redis", builder);
  }

  Object[] buildCommand(Shape shape, String uri) {
    return shape.buildCommand(Editions.write(folder, shape, edition), uri, folder.resolve("temp"));
  }

  String output() {
    return output.toString();
  }

  private Cli.Result build(Shape shape, int next) {
    edition = next;
    Cli.Result result = run(buildCommand(shape, builder));
    assertThat(result.err()).doesNotContain("until the next build");
    return result;
  }

  private void assertReads(Shape shape, int expected) {
    try (var readers = new Walkers(reader)) {
      assertThat(readers.edition(shape)).isEqualTo(expected);
    }
    var command = new ArrayList<Object>(List.of(shape == Shape.INDEXED ? "locate" : "page"));
    command.addAll(List.of(shape.listing(), 2, "--redis", reader));
    command.addAll(shape.isGrouped() ? List.of("--group", Editions.author(0)) : List.of());
    assertThat(run(command.toArray()).out()).contains("\"edition\":" + expected);
  }

  private Cli.Result run(Object... command) {
    Cli.Result result = Cli.run(command);
    assertThat(result.exit()).as(result.err()).isZero();
    output.append(result.out()).append(result.err());
    return result;
  }
}
