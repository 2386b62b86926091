package dev.prepage.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.model.PrepageException.Kind;

final class Refusals {
  private Refusals() {}

  /** Reading the source fails in this way, with a message that has all these parts. */
  static void assertFails(FileSource source, Kind kind, String... parts) {
    assertThatThrownBy(() -> Reading.of(source))
        .isInstanceOfSatisfying(PrepageException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll(parts);
  }
}
