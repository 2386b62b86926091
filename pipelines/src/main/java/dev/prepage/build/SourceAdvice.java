package dev.prepage.build;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.Scan;

/** Lets a source explain why its entries lack a field, as when a file wraps them. */
public final class SourceAdvice {
  private SourceAdvice() {}

  public static PrepageException addTo(PrepageException failure, Scan scan, String field) {
    if (failure.kind() == PrepageException.Kind.FAILED) {
      return failure;
    }
    return scan.advice(field)
        .map(
            advice ->
                new PrepageException(failure.kind(), failure.getMessage() + "\n" + advice, failure))
        .orElse(failure);
  }
}
