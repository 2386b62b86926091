package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.cli.Cli;
import dev.prepage.store.pages.Memory;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.RestoreArgs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Injects faults into builds on one server, and checks how each build ends. */
final class ServerFaults implements AutoCloseable {
  private static final int IDLE_KEYS = 2000;

  final RedisServer server = RedisServer.start("appendonly yes", "maxmemory-samples 64");
  final Rig rig;
  private final FaultProxy proxy = new FaultProxy(server);

  ServerFaults(Path folder) {
    rig = new Rig(server.uri(), server::sync, folder);
  }

  void inject(ServerFault fault, CyclePoint moment, Shape shape) {
    try {
      new Trial(moment, shape).suffer(fault);
    } finally {
      proxy.mend();
      server.sync().configSet("maxmemory", "0");
    }
    rig.recover(shape);
  }

  @Override
  public void close() {
    rig.close();
    proxy.close();
    server.close();
  }

  private final class Trial {
    private final CyclePoint moment;
    private final Shape shape;
    private final int before;
    private final int edition = rig.nextEdition();

    Trial(CyclePoint moment, Shape shape) {
      this.moment = moment;
      this.shape = shape;
      before = rig.edition(shape);
    }

    void suffer(ServerFault fault) {
      switch (fault) {
        case KILL -> kill();
        case SIGTERM -> assertCleanedUp(inProcess(process -> process.signal("TERM")));
        case PAUSE_PAST_THE_LEASE -> assertOvertaken(inProcess(this::pausePastTheLease));
        case FULL_TEMP_DISK -> fillTempDisk();
        case INTERRUPT -> assertCleanedUp(inThread(Thread::interrupt));
        case SECOND_BUILD -> assertPublished(during(this::startSecondBuild));
        case OVERTAKEN -> assertOvertaken(during(this::overtake));
        case ROLLBACK -> rollBack();
        case CUT_CONNECTION -> assertTruthful(during(proxy::cut));
        case LOST_REPLY -> loseReply();
        case LOST_PAGE -> assertFailed(during(this::loseNewPage), 1, "Redis lost 1 of");
        case RESTART -> assertTruthful(during(server::restart));
        case RESTART_EMPTY -> restartEmpty();
        case FULL_NOEVICTION -> assertFailed(during(() -> fill("noeviction", 1)), 3, "no room");
        case FULL_ALLKEYS_LRU -> fillEvictingRedis();
      }
    }

    private void kill() {
      Cli.Result killed =
          inProcess(
              process -> {
                process.signal("KILL");
                process.result();
                proxy.cut();
              });
      assertThat(killed.exit()).isEqualTo(128 + 9);
      assertThat(rig.edition(shape)).isEqualTo(moment.isAfterPublishing() ? edition : before);
    }

    private void pausePastTheLease(BuildProcess process) {
      process.signal("STOP");
      overtake();
      process.signal("CONT");
    }

    private void overtake() {
      rig.letLeaseRunOut(shape);
      rig.publish(shape);
    }

    /** A limit on file size fails writes as a full disk does, and needs no privileges. */
    private void fillTempDisk() {
      Object[] command = shape.buildCommand(rig.largeBucket(), proxy.uri(), rig.temp);
      ProcessBuilder build = Cli.process(List.of(), command);
      build.command().addAll(0, List.of("sh", "-c", "ulimit -f 1024 && exec \"$@\"", "sh"));
      assertFailed(BuildProcess.run(build), 1, "--temp-location");
    }

    private void startSecondBuild() {
      Cli.Result second = rig.build(shape);
      assertThat(second.exit()).as(second.err()).isEqualTo(4);
      assertThat(second.err()).contains("pid " + ProcessHandle.current().pid());
    }

    private void rollBack() {
      Cli.Result held = during(() -> assertThat(rig.command("rollback", shape).exit()).isZero());
      assertThat(held.exit()).as(held.err()).isEqualTo(3);
      assertThat(rig.edition(shape)).isLessThan(before);
      assertThat(rig.command("resume", shape).exit()).isZero();
    }

    private void loseReply() {
      CompletableFuture<Void> struck = proxy.insteadOfReply(moment.marker, proxy::cut);
      assertTruthful(after(struck, Cli.run(command())));
    }

    private void loseNewPage() {
      String lease = server.sync().get("prepage:{" + shape.listing() + "}:lease");
      String pages =
          "prepage:"
              + shape.listing()
              + ":"
              + lease.split(" ", 2)[0]
              + (shape == Shape.COMPACT ? ":node:*" : ":7*");
      server.sync().del(server.sync().keys(pages).get(0));
    }

    private void restartEmpty() {
      rig.readers.expectLosses(true);
      Cli.Result result =
          during(
              () -> {
                server.sync().flushall();
                server.restart();
              });
      assertThat(result.exit()).as(result.err()).isOne();
      assertThat(server.sync().exists("prepage:{" + shape.listing() + "}:current")).isZero();
    }

    /** The Redis is someone else's cache too. Its idle keys are the first to be evicted. */
    private void fillEvictingRedis() {
      server.sync().set("idle", "x".repeat(2000));
      byte[] value = server.sync().dump("idle");
      var longIdle = new RestoreArgs().idleTime(Duration.ofDays(1).toSeconds());
      String[] idle =
          IntStream.range(0, IDLE_KEYS).mapToObj(n -> "idle" + n).toArray(String[]::new);
      List.of(idle).forEach(key -> server.sync().restore(key, value, longIdle));
      rig.readers.expectLosses(moment != CyclePoint.CHECK);
      // At the check, nothing has to be evicted unless the build goes on to write.
      long slack = moment == CyclePoint.CHECK ? 100_000 : -400_000;
      Cli.Result result = during(() -> fill("allkeys-lru", Memory.used(server) + slack));
      server.sync().configSet("maxmemory", "0");
      server.sync().del(idle);
      server.sync().del("idle");
      assertThat(result.exit()).as(result.err()).isEqualTo(3);
      // A compact build asks again as it writes, and may stop before anything is evicted.
      String later = shape == Shape.COMPACT ? "no room" : "evicted";
      assertThat(result.err()).contains(moment == CyclePoint.CHECK ? "need about" : later);
    }

    private void fill(String policy, long maxmemory) {
      server.sync().configSet("maxmemory-policy", policy);
      server.sync().configSet("maxmemory", Long.toString(maxmemory));
    }

    private Cli.Result during(Runnable fault) {
      return inThread(builder -> fault.run());
    }

    private Cli.Result inThread(Consumer<Thread> fault) {
      var result = new CompletableFuture<Cli.Result>();
      var builder = new Thread(() -> result.completeAsync(() -> Cli.run(command()), Runnable::run));
      CompletableFuture<Void> struck = arm(() -> fault.accept(builder));
      builder.start();
      return after(struck, result.join());
    }

    private Cli.Result inProcess(Consumer<BuildProcess> fault) {
      var started = new CompletableFuture<BuildProcess>();
      CompletableFuture<Void> struck = arm(() -> fault.accept(started.join()));
      try (var process = new BuildProcess(Cli.process(List.of(), command()))) {
        started.complete(process);
        Cli.Result result = after(struck, process.result());
        assertThat(result.err()).doesNotContain("\tat ", "Exception");
        return result;
      }
    }

    private CompletableFuture<Void> arm(Runnable fault) {
      if (moment != CyclePoint.READ) {
        return proxy.before(moment.marker, fault);
      }
      CompletableFuture<Void> struck =
          CompletableFuture.runAsync(
              () -> {
                Eventually.holds("it reads", this::hasTempFile);
                fault.run();
              },
              task -> new Thread(task).start());
      // However slow this thread is, the build gets no further than the check.
      var unused = proxy.before(CyclePoint.CHECK.marker, struck::join);
      return struck;
    }

    /** Beside the lock. */
    private boolean hasTempFile() {
      return rig.tempFolders().stream().anyMatch(folder -> folder.list().length > 1);
    }

    private Cli.Result after(CompletableFuture<Void> struck, Cli.Result result) {
      assertThat(struck).as(result.err()).succeedsWithin(Duration.ofMinutes(2));
      return result;
    }

    private Object[] command() {
      return rig.buildCommand(shape, edition, proxy.uri());
    }

    private void assertPublished(Cli.Result result) {
      assertThat(result.exit()).as(result.err()).isZero();
      assertThat(rig.edition(shape)).isEqualTo(edition);
    }

    private void assertFailed(Cli.Result result, int exit, String cause) {
      assertThat(result.exit()).as(result.err()).isEqualTo(exit);
      assertThat(result.err()).contains(cause);
      assertThat(rig.edition(shape)).isEqualTo(before);
      assertCleanedUp(result);
    }

    private void assertTruthful(Cli.Result result) {
      if (!result.err().contains("may or may not")) {
        assertThat(rig.edition(shape))
            .as(result.err())
            .isEqualTo(result.exit() == 0 ? edition : before);
      }
    }

    /** By the build itself, before any other has run. */
    private void assertCleanedUp(Cli.Result result) {
      assertThat(rig.edition(shape)).as(result.err()).isIn(before, edition);
      assertThat(rig.isLeased(shape)).as(result.err()).isFalse();
      assertThat(rig.tempFolders()).as(result.err()).isEmpty();
      if (rig.edition(shape) == before) {
        rig.audit(shape);
      }
    }

    private void assertOvertaken(Cli.Result result) {
      assertThat(result.exit()).as(result.err()).isEqualTo(moment.isAfterPublishing() ? 0 : 1);
      assertThat(rig.edition(shape)).isGreaterThan(edition);
      rig.audit(shape);
    }
  }
}
