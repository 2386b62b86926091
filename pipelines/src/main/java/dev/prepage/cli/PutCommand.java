package dev.prepage.cli;

import dev.prepage.load.InputEntries;
import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.store.Sources;
import dev.prepage.store.Stores;
import dev.prepage.store.live.Change;
import dev.prepage.store.live.ChangeBatches;
import dev.prepage.store.live.ChangeCheck;
import dev.prepage.store.live.ChangeWriter;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.source.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "put",
    description = "Adds or replaces entries of a live listing at once. Bad input changes nothing.",
    customSynopsis = "prepage put (NAME | --job FILE) FILE... [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage put news edited.jsonl",
      "  echo '{\"id\":42,\"updated_at\":\"2027-01-04T10:00:00Z\"}' | prepage put --job site.yaml -",
      "  prepage put news post.json --as 42      (the keys are the store's)"
    })
final class PutCommand implements Runnable {
  private final Console console;

  @Parameters(paramLabel = "FILE", description = "Files, globs and folders; - is standard input.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--as",
      paramLabel = "KEY",
      description = "The store's key of the one entry. If composite, a JSON array.")
  private List<String> storeKey = new ArrayList<>();

  @Mixin private SourceOptions source = new SourceOptions(Sources.fileOptions());
  @Mixin private ListingChoice choice;

  PutCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    List<String> names = LiveListings.namesIn(choice, arguments);
    List<String> files = LiveListings.operandsIn(choice, arguments);
    if (files.stream().anyMatch(Stores::isStoreUri)) {
      throw PrepageException.usage("put reads files: a listing's Redis goes after --redis");
    }
    Source input = source.open(files);
    try (PageStore store = PageStore.open(choice.address())) {
      List<ChangeWriter> writers =
          names.stream().map(store::access).map(ChangeWriter::new).toList();
      List<ChangeCheck> checks = writers.stream().map(ChangeWriter::check).toList();
      storeKey = storeKeyFor(checks);
      List<ChangeBatches> batches = writers.stream().map(ChangeBatches::new).toList();
      try (var entries = new InputEntries(input)) {
        check(entries, checks);
        entries.forEach(
            (key, bytes, offset, length) -> {
              Change put = putOf(key, bytes, offset, length);
              batches.forEach(listing -> listing.add(put));
            },
            progress -> {});
      }
      for (int i = 0; i < names.size(); i++) {
        batches.get(i).finish();
        console.out().println(summary(names.get(i), batches.get(i)));
      }
    }
  }

  private List<String> storeKeyFor(List<ChangeCheck> checks) {
    if (storeKey.isEmpty()) {
      return storeKey;
    }
    String advice =
        "--as gives a store's key, and here the keys are fields of the entries: leave it out";
    int keyParts =
        checks.stream()
            .filter(ChangeCheck::keyedByStore)
            .findFirst()
            .orElseThrow(() -> PrepageException.usage(advice))
            .keyParts();
    List<String> parts = storeKey.size() == 1 ? Names.keyOf(storeKey.get(0), keyParts) : storeKey;
    if (parts.size() != keyParts) {
      throw PrepageException.usage("--as needs a key of " + Summary.counted(keyParts, "part"));
    }
    return parts;
  }

  private void check(InputEntries entries, List<ChangeCheck> checks) {
    var count = new AtomicLong();
    entries.forEach(
        (key, bytes, offset, length) -> {
          if (count.incrementAndGet() > 1 && !storeKey.isEmpty()) {
            throw PrepageException.usage(
                "--as gives the key of one entry, and the input has more: for many, write them as"
                    + " the members of an object, and use --entries .");
          }
          for (ChangeCheck check : checks) {
            check.add(putOf(key, bytes, offset, length));
          }
        },
        progress -> {});
    checks.forEach(ChangeCheck::finish);
  }

  private Change putOf(@Nullable String key, byte[] bytes, int offset, int length) {
    return Change.put(
        key == null || !storeKey.isEmpty() ? storeKey : List.of(key),
        Arrays.copyOfRange(bytes, offset, offset + length));
  }

  private static String summary(String listing, ChangeBatches done) {
    String put = "Put " + StatusText.count(done.applied(), "entry", "entries") + " into " + listing;
    return done.skipped() == 0
        ? put
        : put + ", and skipped " + Summary.number(done.skipped()) + " older than it has seen";
  }
}
