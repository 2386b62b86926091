package dev.prepage.cli;

import dev.prepage.store.pages.PageStore;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "drop",
    description = "Removes a listing and all its keys, at once.",
    footerHeading = "%nExamples:%n",
    footer = {"  prepage drop news", "  prepage drop --job site.yaml"})
final class DropCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The listing.")
  private @Nullable String name;

  @Mixin private ListingChoice choice;

  DropCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    List<String> names = choice.names(name);
    try (PageStore store = PageStore.open(choice.address())) {
      return ListingChoice.forEach(names, console, listing -> drop(store, listing));
    }
  }

  private void drop(PageStore store, String listing) {
    store.drop(listing);
    console.out().println("Dropped " + listing + ".");
  }
}
