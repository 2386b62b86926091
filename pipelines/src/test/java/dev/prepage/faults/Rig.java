package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.cli.Cli;
import dev.prepage.compact.KeyAudit;
import dev.prepage.store.redis.Eventually;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A listing of each shape in one Redis, readers that walk them, and an audit of what is left. */
final class Rig implements AutoCloseable {
  final String uri;
  final Path temp;
  final Walkers readers;
  private final Supplier<RedisClusterCommands<String, String>> redis;
  private final Path folder;
  private final AtomicInteger editions = new AtomicInteger();
  private final Set<String> audited = new HashSet<>();
  private final List<String> leaked = new ArrayList<>();

  /** Publishes each listing twice, so that every later build has a generation to retire. */
  Rig(String uri, Supplier<RedisClusterCommands<String, String>> redis, Path folder) {
    this.uri = uri;
    this.redis = redis;
    this.folder = folder;
    temp = folder.resolve("temp");
    readers = new Walkers(uri + (uri.matches(".*[?#].*") ? "" : "?timeout=3s"));
    publishAllTwice();
    readers.start();
  }

  RedisClusterCommands<String, String> redis() {
    return redis.get();
  }

  int nextEdition() {
    return editions.incrementAndGet();
  }

  Path bucket(Shape shape, int edition) {
    return Editions.write(folder, shape, edition);
  }

  Path largeBucket() {
    return Editions.writeLarge(folder);
  }

  Object[] buildCommand(Shape shape, int edition, String through) {
    return shape.buildCommand(bucket(shape, edition), through, temp);
  }

  Cli.Result build(Shape shape) {
    return Cli.run(buildCommand(shape, nextEdition(), uri));
  }

  /** Builds a new edition, which must succeed and be what readers then see. */
  void publish(Shape shape) {
    int edition = nextEdition();
    Cli.Result result = Cli.run(buildCommand(shape, edition, uri));
    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(edition(shape)).isEqualTo(edition);
  }

  /** What readers see, once they can reach Redis again. */
  int edition(Shape shape) {
    var edition = new AtomicInteger();
    Eventually.holds(
        shape + " can be read",
        () -> {
          edition.set(readers.edition(shape));
          return true;
        });
    return edition.get();
  }

  Cli.Result command(String name, Shape shape) {
    return Cli.run(name, shape.listing(), "--redis", uri);
  }

  boolean isLeased(Shape shape) {
    return redis().exists(lease(shape)) == 1;
  }

  /** Spares the wait for a lease that nobody renews, having checked how long that would be. */
  void letLeaseRunOut(Shape shape) {
    assertThat(redis().pttl(lease(shape))).isNotEqualTo(-1).isLessThan(30_000);
    redis().del(lease(shape));
  }

  /** One ordinary build must put everything right. */
  void recover(Shape shape) {
    letLeaseRunOut(shape);
    publish(shape);
    if (readers.expectsLosses()) {
      publishAllTwice();
      readers.expectLosses(false);
    }
    audit(shape);
  }

  /** Counts as leaked each temp folder, and each key that is neither kept nor expiring. */
  void audit(Shape shape) {
    List<String> kept =
        Cli.run("status", shape.listing(), "--json", "--redis", uri)
            .json()
            .get("generations")
            .findValuesAsText("generation");
    Set<String> nodes = shape == Shape.COMPACT ? lastingNodes(shape) : Set.of();
    for (String key : redis().keys("prepage:" + shape.listing() + ":*")) {
      boolean needed =
          key.contains(":node:") ? nodes.contains(key) : kept.contains(key.split(":", -1)[2]);
      if (!needed && audited.add(key) && redis().ttl(key) == -1) {
        leaked.add(key);
      }
    }
    tempFolders().stream().map(File::getName).filter(audited::add).forEach(leaked::add);
  }

  /** The nodes that kept generations reach, none of which may expire. */
  private Set<String> lastingNodes(Shape shape) {
    try (var audit = new KeyAudit(uri)) {
      Set<String> reached = audit.reached(shape.listing());
      assertThat(audit.lasting(shape.listing())).containsAll(reached);
      return reached;
    }
  }

  List<File> tempFolders() {
    return List.of(temp.toFile().listFiles());
  }

  /** Drops the listings, and counts whatever is left as leaked. */
  void dropAll() {
    readers.expectLosses(true);
    for (Shape shape : Shape.values()) {
      Cli.Result dropped = command("drop", shape);
      assertThat(dropped.exit()).as(dropped.err()).isZero();
    }
    redis().keys("prepage:*").stream().filter(key -> !leaked.contains(key)).forEach(leaked::add);
  }

  List<String> leaked() {
    return leaked;
  }

  void assertUnharmed() {
    long before = readers.walks();
    Eventually.holds("the readers walk", () -> readers.expectsLosses() || readers.walks() > before);
    assertThat(readers.torn()).as("torn reads").isEmpty();
    assertThat(leaked).as("leaks").isEmpty();
  }

  @Override
  public void close() {
    readers.close();
  }

  private void publishAllTwice() {
    for (Shape shape : Shape.values()) {
      publish(shape);
      publish(shape);
    }
  }

  private static String lease(Shape shape) {
    return "prepage:{" + shape.listing() + "}:lease";
  }
}
