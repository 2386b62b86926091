package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Fetcher;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Fetches for one read of one generation, and works out why when a key is missing.
 *
 * @param abandoned whether the caller has stopped waiting
 */
record Read(Generation generation, BooleanSupplier abandoned) implements Fetcher {
  @Override
  @SuppressWarnings("unchecked") // A key is only ever decoded in one way.
  public <T> CompletableFuture<Optional<T>> find(String key, Decoder<T> decoder) {
    LocalCache cache = generation.parts().cache();
    Object cached = cache == null ? null : cache.get(key);
    if (cached != null) {
      return completedFuture(Optional.of((T) cached));
    }
    return window()
        .get(key, generation.replySize(decoder), abandoned)
        .thenApply(
            stored -> {
              if (stored == null) {
                return Optional.empty();
              }
              T decoded = decoder.decode(stored);
              if (cache != null) {
                cache.put(key, decoded, decoder.bytesOf(stored, decoded));
              }
              return Optional.of(decoded);
            });
  }

  /** The key was written, so either its generation has been removed or Redis has lost it. */
  @Override
  public <T> CompletableFuture<T> missing(String key) {
    String listing = Wording.listing(generation.keys().listing());
    return window()
        .getNow(generation.keys().current())
        .thenApply(
            pointer -> {
              if (pointer != null && generation.id().equals(new String(pointer, UTF_8))) {
                throw new ReadException(
                    Reason.PAGE_LOST,
                    "Redis has lost the key %s of %s, by eviction, failover or deletion: build the listing again"
                        .formatted(Wording.quoted(key), listing));
              }
              throw new ReadException(
                  Reason.GENERATION_RETIRED,
                  "generation %s of %s was retired during the read: start again, or build with a larger --keep"
                      .formatted(generation.id(), listing));
            });
  }

  private GetWindow window() {
    return generation.parts().window();
  }
}
