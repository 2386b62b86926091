package dev.prepage.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * What an application has written of each post, and what Prepage has acknowledged. A post's number
 * and revision decide all else, and every third revision is a removal.
 */
final class Revisions {
  static final int POSTS = 200;

  private final AtomicIntegerArray written = new AtomicIntegerArray(POSTS);
  private final AtomicIntegerArray acknowledged = new AtomicIntegerArray(POSTS);

  static Optional<Post> postAt(int number, int revision) {
    int score = (number * 31 + revision * 17) % 101;
    return revision % 3 == 2
        ? Optional.empty()
        : Optional.of(new Post(Integer.toString(number), revision, score, List.of(), true));
  }

  int write(int number) {
    return written.incrementAndGet(number);
  }

  void acknowledge(int number, int revision) {
    acknowledged.set(number, revision);
  }

  int[] acknowledged() {
    return IntStream.range(0, POSTS).map(acknowledged::get).toArray();
  }

  /** The database still has every second removed post, as after a takedown in the listing alone. */
  List<Post> export() {
    return IntStream.range(0, POSTS)
        .mapToObj(
            number -> {
              int revision = written.get(number);
              return postAt(number, revision % 6 == 2 ? revision - 1 : revision);
            })
        .flatMap(Optional::stream)
        .toList();
  }

  /** Says what is wrong with a whole listing that was read after these were acknowledged. */
  List<String> judge(int[] before, List<Post> read) {
    var wrong = new ArrayList<String>();
    Map<String, Post> byId = new HashMap<>();
    read.forEach(post -> byId.put(post.id(), post));
    if (byId.size() != read.size() || !read.stream().sorted(Post.ORDER).toList().equals(read)) {
      wrong.add("torn: " + read);
    }
    for (int number = 0; number < POSTS; number++) {
      int n = number;
      Optional<Post> seen = Optional.ofNullable(byId.get(Integer.toString(n)));
      if (IntStream.rangeClosed(before[n], written.get(n))
          .noneMatch(r -> postAt(n, r).equals(seen))) {
        String kind = postAt(n, before[n]).isEmpty() ? "seen again" : "lost";
        wrong.add("%s: revision %s of post %s read as %s".formatted(kind, before[n], n, seen));
      }
    }
    return wrong;
  }
}
