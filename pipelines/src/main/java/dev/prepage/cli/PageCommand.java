package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Readers;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.redis.Redis;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a page or a slice. */
@Command(
    name = "page",
    description = "Prints a page of a listing as it is stored, or any slice of its entries.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage page news 3",
      "  prepage page by-author --group alice",
      "  prepage page news --reverse",
      "  prepage page news --at 2021-03-04",
      "  prepage page news --offset 35 --count 10",
      "  prepage page news --cursor \"$next\""
    })
final class PageCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "NAME", description = "The listing.")
  String name = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "N", description = "The page (default 1).")
  @Nullable Long number;

  @Option(
      names = "--group",
      paramLabel = "VALUE",
      description = "The group: once for each --group-by field.")
  @Nullable List<String> group;

  @Option(
      names = "--at",
      paramLabel = "VALUE",
      description =
          "Prints the page where this time, number or text falls, or a day or month begins.")
  @Nullable String at;

  @Option(
      names = "--offset",
      paramLabel = "O",
      description = "Prints a slice from this entry, counted from 0.")
  @Nullable Long offset;

  @Option(
      names = "--cursor",
      paramLabel = "C",
      description = "Prints the slice at the \"next\" or \"previous\" of another.")
  @Nullable String cursor;

  @Option(
      names = "--count",
      paramLabel = "COUNT",
      description = "The entries in the slice (default: the page size).")
  @Nullable Integer count;

  @Option(names = "--reverse", description = "Reads from the other end, and counts from there.")
  boolean reverse;

  @Mixin RedisOptions options;

  private final Console console;

  PageCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    checkOneWayToRead();
    try (Redis redis = Redis.connect(PageStore.redisOf(options.address()))) {
      ListingReader listing =
          Readers.over(PageReader.builder().prefix(options.prefix()), redis).listing(name);
      ListingReader scoped = group == null ? listing : listing.group(group);
      console.out().writeBytes(read(reverse ? scoped.reversed() : scoped));
      console.out().println();
    }
  }

  private byte[] read(ListingReader listing) {
    if (cursor != null) {
      return (count == null ? listing.slice(cursor) : listing.slice(cursor, count)).bytes();
    }
    if (offset != null || count != null) {
      long from = offset == null ? 0 : offset;
      return (count == null ? listing.slice(from) : listing.slice(from, count)).bytes();
    }
    return (at == null ? listing.page(number == null ? 1 : number) : listing.pageAt(at)).bytes();
  }

  private void checkOneWayToRead() {
    if (Stream.of(number, at, offset, cursor).filter(Objects::nonNull).count() > 1) {
      throw PrepageException.usage("give only one of a page number, --at, --offset and --cursor");
    }
    if (count != null && (number != null || at != null)) {
      throw PrepageException.usage(
          "a page has a fixed size: use --count with --offset or --cursor");
    }
  }
}
