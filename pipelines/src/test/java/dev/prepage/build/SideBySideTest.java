package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SideBySideTest {
  private static final List<Integer> FIFTY = IntStream.range(0, 50).boxed().toList();

  @Test
  void callsWaitTogether() {
    var together = new Phaser(30);
    var passed = new AtomicInteger();

    SideBySide.forEach(
        FIFTY.subList(0, 30),
        n -> {
          together.arriveAndAwaitAdvance();
          passed.incrementAndGet();
        });

    assertThat(passed).hasValue(30);
  }

  @Test
  void aFailureIsThrownAsItselfOnceAllCallsHaveRun() {
    var error = new OutOfMemoryError();
    var ran = new AtomicInteger();
    Consumer<Integer> step =
        n -> {
          ran.incrementAndGet();
          if (n == 3) {
            throw error;
          }
        };

    assertThatThrownBy(() -> SideBySide.forEach(FIFTY, step)).isSameAs(error);
    assertThat(ran).hasValue(50);
  }

  @Test
  void anInterruptReachesTheCallsThatRunAndThoseStillToCome() {
    Thread caller = Thread.currentThread();
    var interrupted = new AtomicInteger();

    SideBySide.forEach(
        FIFTY,
        n -> {
          if (n == 0) {
            caller.interrupt();
          }
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          interrupted.incrementAndGet();
        });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(interrupted).hasValue(50);
  }
}
