package dev.prepage.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through what a failure was wrapped around. */
public final class Causes {
  private Causes() {}

  /**
   * The failure, what it suppressed and what caused it, and so on from each of these. A client of
   * several servers reports each one's failure as a suppressed exception.
   */
  public static List<Throwable> all(Throwable failure) {
    var all = new ArrayList<Throwable>();
    collect(failure, true, all);
    return all;
  }

  /** The outermost one of a type, among the failure and its causes. */
  public static <T> Optional<T> find(Throwable failure, Class<T> type) {
    return chain(failure).stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  /** The innermost cause, or the failure itself. */
  public static Throwable root(Throwable failure) {
    List<Throwable> chain = chain(failure);
    return chain.get(chain.size() - 1);
  }

  private static List<Throwable> chain(Throwable failure) {
    var chain = new ArrayList<Throwable>();
    collect(failure, false, chain);
    return chain;
  }

  private static void collect(@Nullable Throwable failure, boolean suppressed, List<Throwable> to) {
    if (failure == null || to.contains(failure)) {
      return;
    }
    to.add(failure);
    if (suppressed) {
      Stream.of(failure.getSuppressed()).forEach(other -> collect(other, true, to));
    }
    collect(failure.getCause(), suppressed, to);
  }
}
