package dev.prepage.cli;

import static java.util.Objects.requireNonNull;

import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.Location;
import dev.prepage.reader.Locations;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Place;
import dev.prepage.reader.Readers;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.source.KeyList;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints where entries stand. */
@Command(
    name = "locate",
    description = "Prints an entry's value, page and position. The listing needs --index.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage locate news 42",
      "  prepage locate news 42 43 44 --json",
      "  prepage locate orders acme 1007      (built with --key customer,number)",
      "  prepage locate news --keys ids.txt"
    })
final class LocateCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "NAME", description = "The listing.")
  String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "KEY",
      description = "One argument for each part of a key. More arguments are more keys.")
  @Nullable List<String> parts;

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description = "Takes the keys from a file: one a line, a JSON array if composite.")
  @Nullable Path keyFile;

  @Option(names = "--json", description = "Prints one JSON document.")
  boolean json;

  @Mixin RedisOptions options;

  private final Console console;

  LocateCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    if ((parts == null) == (keyFile == null)) {
      throw PrepageException.usage("give either the keys to locate or --keys FILE");
    }
    try (Redis redis = Redis.connect(PageStore.redisOf(options.address()))) {
      PageReader reader = Readers.over(PageReader.builder().prefix(options.prefix()), redis);
      ListingReader listing = reader.listing(name);
      int keyParts = Math.max(1, listing.meta().keyParts());
      List<List<String>> keys =
          keyFile == null
              ? Names.keysOf(requireNonNull(parts), keyParts)
              : KeyList.read(keyFile, keyParts);
      Locations locations = listing.locateAll(keys);
      print(locations, keyFile == null && keys.size() == 1);
      locations.checkAllFound();
    }
  }

  private void print(Locations locations, boolean oneKey) {
    if (!json) {
      locations.found().forEach(this::printText);
    } else if (oneKey) {
      locations.found().forEach(location -> printJson(location.bytes()));
    } else {
      printJson(locations.bytes());
    }
  }

  private void printJson(byte[] document) {
    console.out().writeBytes(document);
    console.out().println();
  }

  private void printText(Location location) {
    var text = new StringBuilder(location.entry().toString());
    for (Place place : location.places()) {
      text.append("\n  ").append(place);
    }
    console.out().println(text);
  }
}
