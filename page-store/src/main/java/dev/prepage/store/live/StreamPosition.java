package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a stream has been followed.
 *
 * @param passed how many messages had been added up to the id. Redis counts them too, so a
 *     difference shows that some were trimmed or deleted unread
 */
record StreamPosition(StreamId id, long passed) {
  /**
   * What {@code XINFO STREAM} says.
   *
   * @param added -1 before Redis 7, which does not count
   * @param first of the messages that are left; null if none is
   */
  record Extent(
      long length,
      long added,
      @Nullable StreamId first,
      @Nullable StreamId last,
      StreamId lastAdded,
      StreamId lastDeleted) {
    static Extent of(List<?> reply) {
      var fields = new HashMap<String, @Nullable Object>();
      for (int i = 0; i + 1 < reply.size(); i += 2) {
        fields.put(new String((byte[]) reply.get(i), UTF_8), reply.get(i + 1));
      }
      return new Extent(
          fields.get("length") instanceof Long length ? length : 0,
          fields.get("entries-added") instanceof Long added ? added : -1,
          idOf(fields.get("first-entry")),
          idOf(fields.get("last-entry")),
          Objects.requireNonNullElse(idOf(fields.get("last-generated-id")), StreamId.START),
          Objects.requireNonNullElse(idOf(fields.get("max-deleted-entry-id")), StreamId.START));
    }

    private static @Nullable StreamId idOf(@Nullable Object field) {
      Object id = field instanceof List<?> message && !message.isEmpty() ? message.get(0) : field;
      return id instanceof byte[] text ? StreamId.parse(new String(text, UTF_8)) : null;
    }
  }

  /**
   * @param gap if messages were missed, an id that none of them is after
   */
  record Move(StreamPosition to, Optional<StreamId> gap) {}

  /** The empty text is the start of the stream. */
  static StreamPosition parse(String text) {
    int space = text.indexOf(' ');
    return space < 0
        ? new StreamPosition(StreamId.START, 0)
        : new StreamPosition(
            StreamId.parse(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
  }

  /** Moves past the messages that were read from here, given the stream's extent just after. */
  Move past(List<StreamId> read, Extent stream) {
    StreamId reached = read.isEmpty() ? id : read.get(read.size() - 1);
    StreamId oldest = Objects.requireNonNullElse(stream.first, stream.lastAdded);
    long count = passed + read.size();
    StreamId gap = null;
    if (stream.added < 0) {
      gap = passed > 0 && !read.isEmpty() && oldest.isAfter(id) ? oldest : null;
      return new Move(new StreamPosition(reached, count), Optional.ofNullable(gap));
    }
    long goneSinceRead = read.stream().filter(oldest::isAfter).count();
    long missed = stream.added - stream.length - passed - goneSinceRead;
    if (missed > 0 && oldest.isAfter(id) && !read.isEmpty()) {
      gap = stream.lastDeleted.isAfter(read.get(0)) ? stream.lastDeleted : read.get(0);
      count += missed;
    }
    if ((stream.last == null || !stream.last.isAfter(reached)) && count != stream.added) {
      gap = stream.lastAdded;
      reached = stream.lastAdded;
      count = stream.added;
    }
    return new Move(new StreamPosition(reached, count), Optional.ofNullable(gap));
  }

  @Override
  public String toString() {
    return id + " " + passed;
  }
}
