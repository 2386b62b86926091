package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The right to change a listing, renewed in the background. A lost lease is never taken again,
 * because whoever held it meanwhile may have removed this build's pages.
 */
final class Lease {
  private static final int RENEWALS_PER_TERM = 5;

  private final Ledger ledger;
  private final Duration term;
  private final String generation = ListingKeys.newGeneration();
  private final String token = generation + " " + describeThisProcess();
  private final CountDownLatch released = new CountDownLatch(1);
  private final CompletableFuture<PrepageException> loss = new CompletableFuture<>();

  private Lease(Ledger ledger) {
    this.ledger = ledger;
    this.term = ledger.waits().leaseTerm();
  }

  static Lease acquire(Ledger ledger) {
    var lease = new Lease(ledger);
    List<String> reply = lease.tryRun("acquire", Long.toString(lease.term.toMillis()));
    if (reply.get(0).equals("busy")) {
      throw PrepageException.busy(
          "another build of "
              + ledger.keys().listing()
              + " is running ("
              + holder(reply.get(1))
              + "): wait for it to end. If it was killed, its lease runs out in "
              + (Long.parseLong(reply.get(2)) / 1000 + 1)
              + " s");
    }
    var renewer = new Thread(lease::renewUntilReleased, "prepage-lease");
    renewer.setDaemon(true);
    renewer.start();
    return lease;
  }

  /** Who holds a lease that has this value. */
  static String holder(String token) {
    return token.substring(token.indexOf(' ') + 1);
  }

  /** The generation id that a lease with this value reserves. */
  static String generationOf(String token) {
    return token.substring(0, Math.max(0, token.indexOf(' ')));
  }

  /** The generation id that is reserved for the holder. */
  String generation() {
    return generation;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to hear of a listener's failure.
  void onLoss(Consumer<PrepageException> listener) {
    loss.thenAccept(listener);
  }

  /** Runs a step of the ledger, and throws if the lease is no longer this one. */
  List<String> run(String step, String... arguments) {
    List<String> reply = tryRun(step, arguments);
    if (reply.get(0).equals("lost")) {
      throw lost();
    }
    return reply;
  }

  /** A build that this history shows as unfinished has lost the lease, and can never publish. */
  History readHistory() {
    List<String> reply = run("read");
    var fields = new HashMap<String, String>();
    for (int i = 2; i < reply.size(); i += 2) {
      fields.put(reply.get(i), reply.get(i + 1));
    }
    return new History(Optional.of(reply.get(1)).filter(id -> !id.isEmpty()), fields);
  }

  /** Returns whether the generation was published. If it was not, it now never will be. */
  boolean release() {
    released.countDown();
    return tryRun("release", generation).get(0).equals("published");
  }

  private List<String> tryRun(String step, String... arguments) {
    return ledger.run(
        step, Stream.concat(Stream.of(token), Arrays.stream(arguments)).toArray(String[]::new));
  }

  private void renewUntilReleased() {
    try {
      long renewed = System.nanoTime();
      while (!released.await(term.toMillis() / RENEWALS_PER_TERM, TimeUnit.MILLISECONDS)) {
        try {
          if (tryRun("renew", Long.toString(term.toMillis())).get(0).equals("lost")) {
            announce(lost());
            return;
          }
          renewed = System.nanoTime();
        } catch (PrepageException unreachable) {
          if (System.nanoTime() - renewed > term.toNanos()) {
            announce(unreachable);
            return;
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void announce(PrepageException cause) {
    if (released.getCount() > 0) {
      loss.complete(cause);
    }
  }

  private PrepageException lost() {
    return PrepageException.failed(
        "this process lost its lease on "
            + ledger.keys().listing()
            + ": it was paused or cut off for over "
            + term.toSeconds()
            + " s, or Redis restarted, failed over or evicted keys. Run it again");
  }

  private static String describeThisProcess() {
    String host;
    try {
      host = InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      host = "a host whose name does not resolve";
    }
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    return "pid " + ProcessHandle.current().pid() + " on " + host + ", since " + now;
  }
}
