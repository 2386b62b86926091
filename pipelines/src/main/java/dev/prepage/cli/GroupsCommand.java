package dev.prepage.cli;

import dev.prepage.reader.GroupPage;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Readers;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.redis.Redis;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a page of the list of groups. */
@Command(
    name = "groups",
    description = "Prints a listing's groups with their totals, 100 to a page.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage groups by-author",
      "  prepage groups by-author 2",
      "  prepage groups by-author --starts-with ann",
      "  prepage groups by-tag-and-month --group java --reverse"
    })
final class GroupsCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "NAME", description = "The listing.")
  String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "N",
      description = "The page of groups (default 1).")
  long number = 1;

  @Option(
      names = "--group",
      paramLabel = "VALUE",
      description = "Only the groups with this first value. Repeat it for the next fields.")
  List<String> firstValues = new ArrayList<>();

  @Option(
      names = "--starts-with",
      paramLabel = "TEXT",
      description = "Only the groups whose value, after those of --group, starts with this text.")
  String startsWith = "";

  @Option(names = "--reverse", description = "Lists the last group first.")
  boolean reverse;

  @Mixin RedisOptions options;

  private final Console console;

  GroupsCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    try (Redis redis = Redis.connect(PageStore.redisOf(options.address()))) {
      PageReader reader = Readers.over(PageReader.builder().prefix(options.prefix()), redis);
      ListingReader listing = reader.listing(name).group(firstValues);
      GroupPage page = (reverse ? listing.reversed() : listing).groups(number, startsWith);
      console.out().writeBytes(page.bytes());
      console.out().println();
    }
  }
}
