package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.Build;
import dev.prepage.build.BuildListener;
import dev.prepage.build.ListingReport;
import dev.prepage.build.Outcome;
import dev.prepage.build.Phase;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.cluster.SlotHash;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Injects faults into builds on a cluster of three primaries, each with a replica. */
final class ClusterFaults implements AutoCloseable {
  static final List<Phase> PHASES = List.of(Phase.WRITE, Phase.VERIFY, Phase.PUBLISH, Phase.RETIRE);

  private final RedisCluster cluster = RedisCluster.start(3, 1);
  final Rig rig;

  ClusterFaults(Path folder) {
    rig = new Rig(cluster.uri(), cluster::sync, folder);
  }

  void inject(ClusterFault fault, Phase phase, Shape shape, Random random) {
    int before = rig.edition(shape);
    int edition = rig.nextEdition();
    RedisServer victim = cluster.ownerOf(random.nextInt(SlotHash.SLOT_COUNT));
    var strike =
        new Strike(
            phase,
            switch (fault) {
              case SLOT_MOVE -> () -> moveSlots(shape);
              case FAILOVER -> () -> cluster.failOver(victim);
              case PRIMARY_KILLED -> () -> cluster.killAndFailOver(victim);
            });
    String patience = fault == ClusterFault.PRIMARY_KILLED ? "?timeout=5s" : "";
    ListingReport report =
        Build.from(FileSource.of(List.of(rig.bucket(shape, edition).toString())))
            .listing(shape.options())
            .into(PageStoreAddress.of(rig.uri + patience, "prepage"))
            .tempLocation(rig.temp.toString())
            .listener(strike)
            .run()
            .listings()
            .get(0);
    assertThat(strike.struck).as(report.toString()).isTrue();
    heal(victim);

    if (!String.valueOf(report.failure()).contains("may or may not")) {
      assertThat(rig.edition(shape))
          .as(report.toString())
          .isEqualTo(report.outcome() == Outcome.PUBLISHED ? edition : before);
    }
    if (fault == ClusterFault.SLOT_MOVE) {
      assertThat(report.failure()).isNull();
    }
    rig.recover(shape);
  }

  private void moveSlots(Shape shape) {
    String lease = "prepage:{" + shape.listing() + "}:lease";
    String pages =
        "prepage:" + shape.listing() + ":" + rig.redis().get(lease).split(" ", 2)[0] + ":";
    String group = shape == Shape.GROUPED ? ":a%3A0" : "";
    String start = pages + (shape == Shape.COMPACT ? "node:0:" : "");
    for (String key : List.of(lease, start + 1 + group, start + 40 + group)) {
      cluster.moveSlot(SlotHash.getSlot(key));
    }
  }

  private void heal(RedisServer victim) {
    if (!victim.isRunning()) {
      victim.restart();
    }
    Eventually.holds(
        "each primary has a replica",
        () ->
            cluster.primaries().stream()
                .allMatch(node -> node.sync().info("replication").contains("state=online")));
    cluster.awaitAgreement();
  }

  @Override
  public void close() {
    rig.close();
    cluster.close();
  }

  /** Strikes as a phase begins, or during the write once some pages are on their way. */
  private static final class Strike implements BuildListener {
    private final Phase target;
    private final Runnable fault;
    private boolean writing;
    private volatile boolean struck;

    Strike(Phase target, Runnable fault) {
      this.target = target;
      this.fault = fault;
    }

    @Override
    public synchronized void phase(Phase phase, long total) {
      writing = phase == Phase.WRITE;
      if (phase == target && !writing) {
        strike();
      }
    }

    @Override
    public synchronized void advanced(long amount) {
      if (writing && target == Phase.WRITE && !struck) {
        strike();
      }
    }

    @Override
    public void note(String message) {}

    private void strike() {
      fault.run();
      struck = true;
    }
  }
}
