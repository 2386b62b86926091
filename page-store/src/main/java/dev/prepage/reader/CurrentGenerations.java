package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.pages.ListingKeys;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs reads against each listing's current generation, and remembers for a moment which it is. */
final class CurrentGenerations {
  /** A read that finds its generation gone starts again; builds cannot outrun it for long. */
  private static final int ATTEMPTS = 3;

  /**
   * One {@code GET} of a listing's pointer.
   *
   * @param expected what the one before it answered
   */
  private record Lookup(
      long askedAt, @Nullable Generation expected, CompletableFuture<Generation> answer) {

    @Nullable Generation bestKnown() {
      return answer.isDone() && !answer.isCompletedExceptionally() ? answer.join() : expected;
    }
  }

  private final Map<String, Lookup> lookups = new ConcurrentHashMap<>();
  private final Documents documents;
  private final String prefix;
  private final Binder binder;
  private final long trustedNanos;

  CurrentGenerations(Documents documents, String prefix, Binder binder, Duration trusted) {
    this.documents = documents;
    this.prefix = prefix;
    this.binder = binder;
    this.trustedNanos = TimeUnit.NANOSECONDS.convert(trusted);
  }

  <T> CompletableFuture<T> read(String listing, Function<Generation, CompletableFuture<T>> read) {
    return read(listing, read, ATTEMPTS);
  }

  private <T> CompletableFuture<T> read(
      String listing, Function<Generation, CompletableFuture<T>> read, int attempts) {
    Lookup lookup = recentLookup(listing);
    return readOnce(lookup, read)
        .exceptionallyCompose(
            failure -> {
              if (attempts > 1
                  && failure.getCause() instanceof ReadException missing
                  && missing.reason() == Reason.GENERATION_RETIRED) {
                lookups.remove(listing, lookup);
                return read(listing, read, attempts - 1);
              }
              return CompletableFuture.failedFuture(failure);
            });
  }

  <T> CompletableFuture<T> readWithMeta(
      String listing, BiFunction<Generation, GenerationMeta, CompletableFuture<T>> read) {
    return read(
        listing, generation -> generation.meta().thenCompose(meta -> read.apply(generation, meta)));
  }

  private static <T> CompletableFuture<T> readOnce(
      Lookup lookup, Function<Generation, CompletableFuture<T>> read) {
    Generation expected = lookup.expected();
    if (expected == null || lookup.answer().isDone()) {
      return lookup.answer().thenCompose(read);
    }
    // The pointer has seldom moved, so the read travels with its lookup instead of after it.
    CompletableFuture<T> early = read.apply(expected);
    return lookup
        .answer()
        .thenCompose(current -> current == expected ? early : read.apply(current));
  }

  private Lookup recentLookup(String listing) {
    long now = System.nanoTime();
    Lookup last = lookups.get(listing);
    if (last != null && now - last.askedAt() < trustedNanos) {
      return last;
    }
    var keys = new ListingKeys(prefix, listing);
    var lookup = new Lookup(now, last == null ? null : last.bestKnown(), new CompletableFuture<>());
    lookups.put(listing, lookup);
    var unused =
        ask(keys, lookup.expected())
            .whenComplete(
                (generation, failure) -> {
                  if (failure == null) {
                    lookup.answer().complete(generation);
                  } else {
                    // Forgotten first: a retry asks again, and unknown names take no room.
                    lookups.remove(listing, lookup);
                    lookup.answer().completeExceptionally(failure);
                  }
                });
    return lookup;
  }

  private CompletableFuture<Generation> ask(ListingKeys keys, @Nullable Generation expected) {
    return documents
        .latest(keys.current())
        .thenApply(
            pointer -> {
              if (pointer == null) {
                throw new ReadException(
                    Reason.NEVER_PUBLISHED,
                    "no listing \"%s\" is published under the prefix \"%s\""
                        .formatted(keys.listing(), prefix));
              }
              String id = new String(pointer, UTF_8);
              return expected != null && expected.id().equals(id)
                  ? expected
                  : new Generation(documents, binder, keys, id);
            });
  }
}
