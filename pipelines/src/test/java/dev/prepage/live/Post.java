package dev.prepage.live;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** An entry whose every version has another revision. */
record Post(String id, int revision, int score, List<String> tags, boolean shown) {
  /** That of the listings: by score, the greatest first, and then by key. */
  static final Comparator<Post> ORDER =
      Comparator.comparing(Post::score).reversed().thenComparing(Post::id);

  private static final ObjectMapper JSON = new ObjectMapper();

  String json() {
    return JSON.valueToTree(this).toString();
  }

  /** Writes an export that says when it was taken. */
  static Path export(Path file, Collection<Post> posts, Instant takenAt) {
    try {
      Files.write(file, posts.stream().map(Post::json).toList());
      return Files.setLastModifiedTime(file, FileTime.from(takenAt));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
