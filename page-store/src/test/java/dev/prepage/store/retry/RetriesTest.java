package dev.prepage.store.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetriesTest {
  private final List<String> heard = new ArrayList<>();
  private final Retries retries =
      Retries.pausing(Duration.ofMillis(1), Duration.ofMillis(2))
          .beforeEach(failure -> heard.add(failure.getMessage()));
  private int attempts;

  @Test
  void aFailureThatPassesIsTriedAgain() {
    assertThat(retries.atMost(3).run(() -> failBefore(3), failure -> true)).isEqualTo(3);
    assertThat(heard).containsExactly("attempt 1", "attempt 2");
  }

  @Test
  void theLastFailureIsThrown() {
    assertThatThrownBy(() -> retries.atMost(2).run(() -> failBefore(3), failure -> true))
        .hasMessage("attempt 2");
    assertThat(heard).containsExactly("attempt 1");
  }

  @Test
  void aLastingFailureIsNotTriedAgain() {
    assertThatThrownBy(() -> retries.run(() -> failBefore(3), failure -> false))
        .hasMessage("attempt 1");
  }

  @Test
  void patienceCountsFromTheFirstFailure() {
    assertThatThrownBy(() -> retries.within(Duration.ZERO).run(() -> failBefore(9), any -> true))
        .hasMessage("attempt 2");
  }

  @Test
  void anInterruptEndsTheAttemptsAndStays() {
    Thread.currentThread().interrupt();

    assertThat(retries.awaitNextAttempt()).isFalse();
    assertThat(Thread.interrupted()).isTrue();
  }

  private int failBefore(int success) {
    if (++attempts < success) {
      throw PrepageException.failed("attempt " + attempts);
    }
    return attempts;
  }
}
