package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.pages.ListingKeys;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs reads against each listing's current generation, and remembers for a moment which it is. */
final class CurrentGenerations {
  /** A read that finds its generation gone starts again; builds cannot outrun it for long. */
  private static final int ATTEMPTS = 3;

  private static final Duration NOTICE_A_BUILD = Duration.ofSeconds(1);
  private static final Duration NOTICE_A_CHANGE = Duration.ofMillis(50);

  /** One {@code GET} of a listing's pointer, with a live listing's newest changes. */
  private static final class Lookup {
    final CompletableFuture<Generation> answer = new CompletableFuture<>();
    final long askedAt;

    /** What the one before it answered. */
    final @Nullable Generation expected;

    volatile boolean expired;

    Lookup(long askedAt, @Nullable Generation expected) {
      this.askedAt = askedAt;
      this.expected = expected;
    }

    @Nullable Generation bestKnown() {
      return answer.isDone() && !answer.isCompletedExceptionally() ? answer.join() : expected;
    }
  }

  /** Whether the future that the caller holds has ended: by its timeout, say, or cancelled. */
  private static final class Abandoned implements BooleanSupplier {
    volatile @Nullable CompletableFuture<?> outcome;

    @Override
    public boolean getAsBoolean() {
      CompletableFuture<?> future = outcome;
      return future != null && future.isDone();
    }
  }

  private final Map<String, Lookup> lookups = new ConcurrentHashMap<>();
  private final ReaderParts parts;
  private final String prefix;
  private final long trustedNanos;
  private final long trustedLiveNanos;

  CurrentGenerations(ReaderParts parts, String prefix, @Nullable Duration trusted) {
    this.parts = parts;
    this.prefix = prefix;
    this.trustedNanos = NANOSECONDS.convert(trusted == null ? NOTICE_A_BUILD : trusted);
    this.trustedLiveNanos = NANOSECONDS.convert(trusted == null ? NOTICE_A_CHANGE : trusted);
  }

  <T> CompletableFuture<T> read(String listing, Function<Read, CompletableFuture<T>> read) {
    var abandoned = new Abandoned();
    CompletableFuture<T> outcome =
        attempt(listing, generation -> read.apply(new Read(generation, abandoned)), ATTEMPTS);
    abandoned.outcome = outcome;
    return outcome;
  }

  /** Makes the next read ask Redis what is current, so that it sees a change just made. */
  void expire(String listing) {
    Lookup last = lookups.get(listing);
    if (last != null) {
      last.expired = true;
    }
  }

  private <T> CompletableFuture<T> attempt(
      String listing, Function<Generation, CompletableFuture<T>> read, int attempts) {
    Lookup lookup = recentLookup(listing);
    return readOnce(lookup, read)
        .exceptionallyCompose(
            failure -> {
              if (attempts > 1
                  && failure.getCause() instanceof ReadException missing
                  && missing.reason() == Reason.GENERATION_RETIRED) {
                lookups.remove(listing, lookup);
                return attempt(listing, read, attempts - 1);
              }
              return CompletableFuture.failedFuture(failure);
            });
  }

  private static <T> CompletableFuture<T> readOnce(
      Lookup lookup, Function<Generation, CompletableFuture<T>> read) {
    Generation expected = lookup.expected;
    if (expected == null || lookup.answer.isDone()) {
      return lookup.answer.thenCompose(read);
    }
    // The pointer has seldom moved, so the read travels with its lookup instead of after it.
    CompletableFuture<T> early = completedFuture(expected).thenCompose(read);
    return lookup.answer.thenCompose(current -> current == expected ? early : read.apply(current));
  }

  private Lookup recentLookup(String listing) {
    long now = System.nanoTime();
    Lookup last = lookups.get(listing);
    if (last != null && isTrusted(last, now - last.askedAt)) {
      return last;
    }
    var lookup = new Lookup(now, last == null ? null : last.bestKnown());
    lookups.put(listing, lookup);
    var unused =
        ask(new ListingKeys(prefix, listing), lookup.expected)
            .whenComplete(
                (generation, failure) -> {
                  if (failure == null) {
                    lookup.answer.complete(generation);
                  } else {
                    // Forgotten first: a retry asks again, and unknown names take no room.
                    lookups.remove(listing, lookup);
                    lookup.answer.completeExceptionally(failure);
                  }
                });
    return lookup;
  }

  private boolean isTrusted(Lookup lookup, long age) {
    if (lookup.expired || age >= trustedNanos) {
      return false;
    }
    Generation known = age < trustedLiveNanos ? null : lookup.bestKnown();
    return known == null || !known.isLive();
  }

  private CompletableFuture<Generation> ask(ListingKeys keys, @Nullable Generation expected) {
    // The changes first: if the pointer has not moved after them, they were this generation's.
    CompletableFuture<Generation> refreshed = expected == null ? null : expected.refreshed();
    return parts
        .window()
        .getNow(keys.current())
        .thenCompose(
            pointer -> {
              if (pointer == null) {
                throw new ReadException(
                    Reason.NEVER_PUBLISHED,
                    "no listing \"%s\" is published under the prefix \"%s\""
                        .formatted(keys.listing(), prefix));
              }
              String id = new String(pointer, UTF_8);
              return refreshed != null && expected != null && expected.id().equals(id)
                  ? refreshed
                  : completedFuture(new Generation(parts, keys, id));
            });
  }
}
