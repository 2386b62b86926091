package dev.prepage.serve;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;

/** Compresses whole bodies, so that their length is known before the headers are sent. */
final class Gzip {
  private static final int SMALLEST_BODY = 512;
  private static final int BUFFER_BYTES = 4 << 10;

  private Gzip() {}

  /** Whether the body is worth it, and the client prefers it. */
  static boolean suits(HttpFields request, ByteBuffer body) {
    if (body.remaining() < SMALLEST_BODY || !request.contains(HttpHeader.ACCEPT_ENCODING)) {
      return false;
    }
    return accepted(request).stream()
        .filter(coding -> coding.equalsIgnoreCase("gzip") || coding.equalsIgnoreCase("identity"))
        .findFirst()
        .filter("gzip"::equalsIgnoreCase)
        .isPresent();
  }

  static ByteBuffer compress(ByteBuffer body) {
    var compressed = new ByteArrayOutputStream();
    try (var gzip = Channels.newChannel(new FastestStream(compressed))) {
      gzip.write(body.slice());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ByteBuffer.wrap(compressed.toByteArray());
  }

  /** The most wanted coding comes first, and those with q=0 are left out. */
  private static List<String> accepted(HttpFields request) {
    try {
      return request.getQualityCSV(HttpHeader.ACCEPT_ENCODING);
    } catch (HttpException.RuntimeException malformed) {
      return List.of();
    }
  }

  private static final class FastestStream extends GZIPOutputStream {
    FastestStream(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
