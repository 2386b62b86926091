package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The keys from the start up to but not including the end.
 *
 * @param end null for no end
 */
record KeySpan(ByteString start, @Nullable ByteString end) {
  boolean contains(ByteString key) {
    return KeySample.KEY_ORDER.compare(key, start) >= 0
        && (end == null || KeySample.KEY_ORDER.compare(key, end) < 0);
  }

  /** The part that follows the key. */
  KeySpan after(ByteString key) {
    return new KeySpan(key.concat(ByteString.copyFrom(new byte[1])), end);
  }
}
