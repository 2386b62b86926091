package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.store.live.Follower;
import dev.prepage.store.pages.PageStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "follow",
    description = "Stays up, and applies a Redis stream's puts and removals to a live listing.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage follow news --stream changes",
      "  prepage follow --job site.yaml --stream changes",
      "  redis-cli XADD changes '*' put '{\"id\":42,\"updated_at\":\"2027-01-04T10:00:00Z\"}'",
      "  redis-cli XADD changes '*' remove 42"
    })
final class FollowCommand implements Runnable {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The listing.")
  private @Nullable String name;

  @Option(
      names = "--stream",
      paramLabel = "KEY",
      required = true,
      description = "The stream, in the listing's Redis. It need not exist yet.")
  private String stream = "";

  @Mixin private ListingChoice choice;

  FollowCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    List<String> names = LiveListings.names(choice, name);
    var stores = new ArrayList<PageStore>();
    try (var stop = new StopSignal()) {
      var followers = new ArrayList<Follower>();
      for (String listing : names) {
        PageStore store = PageStore.open(choice.address());
        stores.add(store);
        followers.add(new Follower(store.access(listing), stream, console::message));
      }
      followers.forEach(Follower::check);
      console
          .err()
          .println("Following " + Console.printable(stream) + " for " + String.join(", ", names));
      runUntilOneEnds(followers);
    } finally {
      stores.forEach(PageStore::close);
    }
  }

  /** A follower may be stopped at any point, so nothing waits for them. */
  private static void runUntilOneEnds(List<Follower> followers) {
    ExecutorService threads = Executors.newFixedThreadPool(followers.size());
    try {
      var ends = new ExecutorCompletionService<Boolean>(threads);
      for (Follower follower : followers) {
        var unused = ends.submit(follower::run, true);
      }
      ends.take().get();
    } catch (InterruptedException stopped) {
      // That is how following is meant to end.
    } catch (ExecutionException e) {
      throw e.getCause() instanceof PrepageException known
          ? known
          : PrepageException.failed("following failed: " + e.getCause(), e);
    } finally {
      threads.shutdownNow();
    }
  }
}
