package dev.prepage.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Changes to the feed, each of another post. Of ten, four edit a post in place, two move one to the
 * front and two to anywhere, one adds a post, and one removes a post. Thread-safe.
 */
final class FeedChanges {
  /** A post, or with no JSON its removal. */
  record FeedEdit(String id, String json, Instant time) {}

  private static final int ID_START = "{\"id\":\"".length();
  private static final String TIME = "\"updated_at\":\"";

  private final List<String> posts;
  private final SplittableRandom random = new SplittableRandom(3);
  private Instant front = Instant.parse("2027-01-01T00:00:00Z");
  private int next;

  /** Ids and times are random in the feed, so its first posts lie all over the listing. */
  FeedChanges(Path feed, long posts) throws IOException {
    try (Stream<String> lines = Files.lines(feed)) {
      this.posts = lines.limit(posts).toList();
    }
  }

  synchronized FeedEdit any() {
    String post = posts.get(next++ % posts.size());
    return switch (random.nextInt(10)) {
      case 0 -> new FeedEdit(idOf(post), "", front);
      case 1 -> toFront(post.replace(idOf(post), Long.toHexString(random.nextLong())));
      case 2, 3 -> toFront(post);
      case 4, 5 -> at(post, timeOf(posts.get(random.nextInt(posts.size()))));
      default -> at(post.replace("\"title\":\"", "\"title\":\"edited "), timeOf(post));
    };
  }

  synchronized FeedEdit toFront() {
    return toFront(posts.get(next++ % posts.size()));
  }

  private FeedEdit toFront(String post) {
    front = front.plusSeconds(1);
    return at(post, front);
  }

  private static FeedEdit at(String post, Instant time) {
    String json = post.substring(0, post.lastIndexOf(TIME)) + TIME + time + "\"}";
    return new FeedEdit(idOf(post), json, time);
  }

  private static String idOf(String post) {
    return post.substring(ID_START, post.indexOf('"', ID_START));
  }

  private static Instant timeOf(String post) {
    return Instant.parse(post.substring(post.lastIndexOf(TIME) + TIME.length(), post.length() - 2));
  }
}
