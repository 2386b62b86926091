package dev.prepage.reader;

import java.io.IOException;

/**
 * Turns an entry's JSON into an object. The {@code readValue} method of a Jackson 2 or Jackson 3
 * mapper is one. It must be thread-safe, and must not change the bytes.
 */
@FunctionalInterface
public interface Binder {
  <T> T bind(byte[] json, int offset, int length, Class<T> type) throws IOException;
}
