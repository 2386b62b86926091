package dev.prepage.store.layout;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Fetches keys whose values never change, through the local cache. Ask for all that is needed at
 * once: the fetcher bounds the bytes in flight, and stops when its read has ended.
 */
public interface Fetcher {
  /**
   * Makes of a stored value what the local cache keeps, so that a hit costs no decoding. Each kind
   * of key has one constant decoder, by which the fetcher also learns how large its values are.
   */
  interface Decoder<T> {
    T decode(byte[] stored);

    /** About how much heap the result takes. */
    default int bytesOf(byte[] stored, T decoded) {
      return stored.length;
    }
  }

  /** Empty if Redis does not have the key. */
  <T> CompletableFuture<Optional<T>> find(String key, Decoder<T> decoder);

  /** Fails, saying whether the generation was retired or Redis has lost this key of it. */
  <T> CompletableFuture<T> missing(String key);

  /** For a key that the generation must have. */
  default <T> CompletableFuture<T> get(String key, Decoder<T> decoder) {
    return find(key, decoder)
        .thenCompose(
            found -> found.map(CompletableFuture::completedFuture).orElseGet(() -> missing(key)));
  }
}
