package dev.prepage.serve;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // What counts is which reads were begun.
class LargeReadsTest {
  private static final int MB = 1 << 20;
  private static final Reply REPLY = Reply.json(200, new byte[1]);

  private final UnsentBytes unsent = new UnsentBytes(100 * MB);
  private final List<CompletableFuture<Reply>> begun = new ArrayList<>();

  @Test
  void smallReadsPassTheLargeOnesThatWait() {
    var reads = new LargeReads(unsent, Duration.ofMinutes(1), Runnable::run);
    List.of(20, 3, 3, 3).forEach(megabytes -> ask(reads, megabytes * MB));

    assertThat(reads.inTurn(4_000, () -> completedFuture(REPLY))).isCompleted();
    assertThat(begun).hasSize(1);
    begun.get(0).completeExceptionally(new IllegalStateException());
    assertThat(begun).hasSize(3);
    begun.get(2).complete(REPLY);
    assertThat(begun).hasSize(4);
  }

  @Test
  void aReadWhoseTurnDoesNotComeIsNeverBegun() {
    var reads = new LargeReads(unsent, Duration.ofMillis(1), Runnable::run);
    ask(reads, 20 * MB);

    assertThatThrownBy(ask(reads, 20 * MB)::join).hasCauseInstanceOf(Overloaded.class);
    begun.get(0).complete(REPLY);
    assertThat(begun).hasSize(1);
    ask(reads, 20 * MB);
    assertThat(begun).hasSize(2);
  }

  @Test
  void nothingIsReadThatCouldNotBeSent() {
    var reads = new LargeReads(unsent, Duration.ofMinutes(1), Runnable::run);
    assertThat(unsent.tryHold(70 * MB)).isTrue();

    assertThatThrownBy(ask(reads, 20 * MB)::join).hasMessageContaining("yet to read 70 MB");
    ask(reads, MB);
    assertThat(begun).hasSize(1);
  }

  private CompletableFuture<Reply> ask(LargeReads reads, long bytes) {
    return reads.inTurn(
        bytes,
        () -> {
          begun.add(new CompletableFuture<>());
          return begun.get(begun.size() - 1);
        });
  }
}
