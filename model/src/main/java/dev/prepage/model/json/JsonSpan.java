package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import java.util.Arrays;

/** Where one JSON value lies in stored bytes, so that it is never decoded and written again. */
@SuppressWarnings("ArrayRecordComponent") // A view of the bytes, never compared.
public record JsonSpan(byte[] bytes, int start, int end) {
  public static JsonSpan of(byte[] bytes) {
    return new JsonSpan(bytes, 0, bytes.length);
  }

  public int length() {
    return end - start;
  }

  /** A copy that does not keep the other bytes in memory. */
  public JsonSpan copy() {
    return of(Arrays.copyOfRange(bytes, start, end));
  }

  public void appendTo(Bytes out) {
    out.append(bytes, start, length());
  }

  @Override
  public String toString() {
    return new String(bytes, start, length(), UTF_8);
  }
}
