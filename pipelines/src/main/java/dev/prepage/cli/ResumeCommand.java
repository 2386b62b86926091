package dev.prepage.cli;

import dev.prepage.store.pages.PageStore;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    description = "Lifts the hold of a rollback, so that builds publish again.",
    footerHeading = "%nExamples:%n",
    footer = {"  prepage resume news", "  prepage resume --job site.yaml"})
final class ResumeCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The listing.")
  private @Nullable String name;

  @Mixin private ListingChoice choice;

  ResumeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    List<String> names = choice.names(name);
    try (PageStore store = PageStore.open(choice.address())) {
      return ListingChoice.forEach(names, console, listing -> resume(store, listing));
    }
  }

  private void resume(PageStore store, String listing) {
    String outcome = store.resume(listing) ? " is no longer held" : " was not held";
    console.out().println(listing + outcome + ": the next build can publish.");
  }
}
