package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.model.Limits;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.store.source.StoreKeys;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Riak holds under one key, with its siblings resolved.
 *
 * @param chosen the newest content that is not a deletion
 * @param contents how many siblings there are, deletions included
 * @param clock the vector clock, which a deleted key has too
 */
record RiakObject(@Nullable ObjectVersion chosen, int contents, @Nullable ByteString clock) {
  static final SourceEvent SIBLINGS =
      new SourceEvent("siblings", "keys had siblings, of which one was read");

  /** One sibling. Its value is null if it is too large to be an entry. */
  @SuppressWarnings("ArrayRecordComponent") // The array goes on into the entry without a copy.
  record ObjectVersion(byte @Nullable [] value, @Nullable Instant modified, boolean deleted) {}

  // The value breaks ties, because replicas may hold siblings in different orders.
  private static final Comparator<ObjectVersion> AGE =
      Comparator.comparing(
              ObjectVersion::modified, Comparator.nullsFirst(Comparator.naturalOrder()))
          .thenComparing(ObjectVersion::value, Arrays::compareUnsigned);

  /** Decodes an {@code RpbGetResp}. */
  static RiakObject decode(FrameReader message) throws IOException {
    ObjectVersion chosen = null;
    int contents = 0;
    ByteString clock = null;
    while (message.nextField()) {
      switch (message.field()) {
        case 1 -> {
          ObjectVersion content = message.message(RiakObject::decodeContent);
          contents++;
          if (!content.deleted() && (chosen == null || AGE.compare(content, chosen) > 0)) {
            chosen = content;
          }
        }
        case 2 -> clock = message.bytes();
        default -> message.skip();
      }
    }
    return new RiakObject(chosen, contents, clock);
  }

  /** Whether it is an entry that was last written before this time. */
  boolean isOlderThan(Instant time) {
    Instant modified = chosen == null ? null : chosen.modified();
    return modified != null && modified.isBefore(time);
  }

  /** Whether Riak knows nothing of the key, not even a deletion. */
  boolean isAbsent() {
    return contents == 0 && clock == null;
  }

  boolean holds(byte[] value) {
    return chosen != null && Arrays.equals(chosen.value(), value);
  }

  /** The size of the chosen value, or the limit if it is past that. */
  int size() {
    if (chosen == null) {
      return 0;
    }
    byte[] value = chosen.value();
    return value == null ? Limits.ENTRY_BYTES : value.length;
  }

  void giveTo(EntrySink sink, ByteString key) {
    if (chosen == null) {
      sink.count(isAbsent() ? SourceEvent.VANISHED : SourceEvent.DELETED);
      return;
    }
    if (contents > 1) {
      sink.count(SIBLINGS);
    }
    String keyText = StoreKeys.text(key.toByteArray());
    byte[] value = chosen.value();
    if (value == null) {
      sink.unreadable(keyText, Limits.ENTRY_TOO_LARGE);
    } else {
      sink.entry(new StoredEntry(List.of(keyText), value, chosen.modified(), null));
    }
  }

  /** Decodes an {@code RpbContent}. */
  private static ObjectVersion decodeContent(FrameReader message) throws IOException {
    byte[] value = {};
    Instant second = null;
    long microseconds = 0;
    boolean deleted = false;
    while (message.nextField()) {
      switch (message.field()) {
        case 1 -> value = message.bytesUnlessTooLarge();
        case 7 -> second = Instant.ofEpochSecond(message.number());
        case 8 -> microseconds = message.number();
        case 11 -> deleted = message.flag();
        default -> message.skip();
      }
    }
    Instant modified = second == null ? null : second.plus(microseconds, ChronoUnit.MICROS);
    return new ObjectVersion(value, modified, deleted);
  }
}
