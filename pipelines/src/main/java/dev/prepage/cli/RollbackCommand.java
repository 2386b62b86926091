package dev.prepage.cli;

import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.Rollback;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rollback",
    description = "Makes the previous generation current, and holds it against later builds.",
    footerHeading = "%nExamples:%n",
    footer = {"  prepage rollback news", "  prepage rollback --job site.yaml"})
final class RollbackCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The listing.")
  private @Nullable String name;

  @Option(
      names = "--discard-changes",
      description = "Forget a live listing's puts and removals, which a rollback otherwise keeps.")
  private boolean discardChanges;

  @Mixin private ListingChoice choice;

  RollbackCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    List<String> names = choice.names(name);
    try (PageStore store = PageStore.open(choice.address())) {
      return ListingChoice.forEach(names, console, listing -> rollback(store, listing));
    }
  }

  private void rollback(PageStore store, String listing) {
    Rollback rollback = store.rollback(listing, discardChanges);
    for (String generation : rollback.incomplete()) {
      console.err().println("Passed over " + generation + ": Redis has lost some of its keys.");
    }
    String target = StatusText.of(rollback.to());
    console.out().println("Rolled " + listing + " back from " + rollback.from() + " to " + target);
    console.err().println("Builds are refused until you run: prepage resume " + listing);
  }
}
