package dev.prepage.reader;

import dev.prepage.model.listing.Listing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** The entries that the tests of reading share. */
public final class Posts {
  private Posts() {}

  /** Posts 1 to {@code count}, a day apart from 2 January 2021; alice wrote every third. */
  public static List<String> posts(int count) {
    List<String> authors = List.of("alice", "bob", "carol");
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            id ->
                "{\"id\":%s,\"title\":\"Post %s\",\"author\":\"%s\",\"price\":600.00,\"updated_at\":\"%s\"}"
                    .formatted(
                        id,
                        id,
                        authors.get(id % 3),
                        Instant.parse("2021-01-01T00:00:00Z").plus(Duration.ofDays(id))))
        .toList();
  }

  /** The posts, newest first. */
  public static Listing.Builder newest(String name) {
    return Listing.named(name).key("id").sort("updated_at");
  }
}
