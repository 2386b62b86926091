package dev.prepage.cli;

import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.store.live.Change;
import dev.prepage.store.live.ChangeBatches;
import dev.prepage.store.live.ChangeCheck;
import dev.prepage.store.live.ChangeWriter;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.source.KeyList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "remove",
    description = "Takes entries out of a live listing at once, and keeps them out.",
    customSynopsis = "prepage remove (NAME | --job FILE) (KEY... | --keys FILE) [OPTIONS]",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage remove news 42 43",
      "  prepage remove orders acme 1007      (built with --key customer,number)",
      "  prepage remove --job site.yaml --keys spam.txt"
    })
final class RemoveCommand implements Runnable {
  private final Console console;

  @Parameters(
      paramLabel = "KEY",
      description = "One argument for each part of a key. More arguments are more keys.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description = "Takes the keys from a file: one a line, a JSON array if composite.")
  private @Nullable Path keyFile;

  @Mixin private ListingChoice choice;

  /** By the parts of a key: the file may be a pipe, which can be read only once. */
  private final Map<Integer, List<Change>> removals = new HashMap<>();

  RemoveCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    List<String> names = LiveListings.namesIn(choice, arguments);
    if (LiveListings.operandsIn(choice, arguments).isEmpty() == (keyFile == null)) {
      throw PrepageException.usage("give either the keys to remove or --keys FILE");
    }
    try (PageStore store = PageStore.open(choice.address())) {
      var checked = new ArrayList<Runnable>();
      for (String name : names) {
        var writer = new ChangeWriter(store.access(name));
        ChangeCheck check = writer.check();
        List<Change> all = removals.computeIfAbsent(check.keyParts(), this::removals);
        check.allRemovals(all);
        checked.add(() -> remove(name, new ChangeBatches(writer), all));
      }
      checked.forEach(Runnable::run);
    }
  }

  private void remove(String name, ChangeBatches batches, List<Change> all) {
    all.forEach(batches::add);
    batches.finish();
    console.out().println("Removed " + Summary.counted(all.size(), "key") + " from " + name);
  }

  private List<Change> removals(int keyParts) {
    List<List<String>> keys =
        keyFile == null
            ? Names.keysOf(LiveListings.operandsIn(choice, arguments), keyParts)
            : KeyList.read(keyFile, keyParts);
    return keys.stream().map(Change::removal).toList();
  }
}
