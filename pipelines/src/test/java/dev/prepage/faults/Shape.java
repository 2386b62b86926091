package dev.prepage.faults;

import dev.prepage.model.listing.Listing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The kinds of listing, which between them have every kind of key. */
enum Shape {
  PLAIN,
  GROUPED,
  INDEXED,
  /** With groups and an index, so it has all three trees. */
  COMPACT;

  static final int PAGE_SIZE = 10;

  static Shape any(Random random) {
    return List.of(values()).get(random.nextInt(values().length));
  }

  boolean isGrouped() {
    return this == GROUPED || this == COMPACT;
  }

  String listing() {
    return name().toLowerCase(Locale.ROOT);
  }

  Object[] buildCommand(Path bucket, String redis, Path temp) {
    var all = new ArrayList<Object>(List.of("build", bucket, "--redis", redis, "--json"));
    all.addAll(List.of("--name", listing(), "--key", "id", "--sort", "rank"));
    all.addAll(List.of("--page-size", PAGE_SIZE, "--temp-location", temp));
    all.addAll(
        switch (this) {
          case PLAIN -> List.of();
          case GROUPED -> List.of("--group-by", "author");
          case INDEXED -> List.of("--index");
          case COMPACT -> List.of("--compact", "--group-by", "author", "--index");
        });
    return all.toArray();
  }

  /** The same options as {@link #buildCommand}. */
  Listing options() {
    var listing = Listing.named(listing()).key("id").sort("rank").pageSize(PAGE_SIZE);
    return switch (this) {
      case PLAIN -> listing.build();
      case GROUPED -> listing.groupBy("author").build();
      case INDEXED -> listing.index(true).build();
      case COMPACT -> listing.compact(true).groupBy("author").index(true).build();
    };
  }
}
