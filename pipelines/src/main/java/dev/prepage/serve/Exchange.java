package dev.prepage.serve;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;

/** One request and its response, in the terms of RFC 9110: codings, tags and lengths. */
record Exchange(Request request, Response response, Callback callback) {
  /** A socket copies all that it is given off the heap, however little of it the client takes. */
  private static final int BYTES_PER_WRITE = 128 << 10;

  private static final HttpField NO_SNIFFING =
      new PreEncodedHttpField("X-Content-Type-Options", "nosniff");
  private static final HttpField GZIP =
      new PreEncodedHttpField(HttpHeader.CONTENT_ENCODING, "gzip");
  private static final HttpField VARY = new PreEncodedHttpField(HttpHeader.VARY, "Accept-Encoding");

  /** Any URL may change with the next build, so a cache has to ask, which the tag makes cheap. */
  private static final HttpField REVALIDATE =
      new PreEncodedHttpField(HttpHeader.CACHE_CONTROL, "no-cache");

  long nanosSinceRequest() {
    return NanoTime.since(request.getHeadersNanoTime());
  }

  /** Whether the client says that it holds this reply, in the coding that it would get. */
  boolean clientHolds(Reply reply, boolean gzip) {
    if (reply.version().isEmpty()) {
      return false;
    }
    // With its quotes, a tag can be told from the rest of a list, and is also found after W/.
    String tag = tag(reply.version().get(), gzip);
    return request.getHeaders().getValuesList(HttpHeader.IF_NONE_MATCH).stream()
        .anyMatch(held -> held.contains(tag) || held.equals("*"));
  }

  void sendNotModified(Reply reply, boolean gzip) {
    begin(HttpStatus.NOT_MODIFIED_304, reply, gzip);
    // Not as the last write, or Jetty would add a Content-Length of 0.
    response.write(false, null, callback);
  }

  /** For HEAD, Jetty sends the same headers and drops the body. */
  void send(Reply reply, boolean gzip, Runnable whenOver) {
    ByteBuffer body = gzip ? Gzip.compress(reply.body()) : reply.body().slice();
    HttpFields.Mutable fields = begin(reply.status(), reply, gzip);
    reply.headers().forEach(fields::add);
    fields.add(NO_SNIFFING).put(HttpHeader.CONTENT_LENGTH, body.remaining());
    if (gzip) {
      fields.add(GZIP);
    }
    Content.copy(Content.Source.from(pieces(body)), response, Callback.from(whenOver, callback));
  }

  private HttpFields.Mutable begin(int status, Reply reply, boolean gzip) {
    response.setStatus(status);
    HttpFields.Mutable fields = response.getHeaders().add(REVALIDATE);
    fields.ensureField(VARY);
    reply.version().ifPresent(version -> fields.put(HttpHeader.ETAG, tag(version, gzip)));
    return fields;
  }

  private static String tag(String version, boolean gzip) {
    return '"' + version + (gzip ? "--gzip\"" : "\"");
  }

  private static ByteBuffer[] pieces(ByteBuffer body) {
    var pieces = new ByteBuffer[(body.remaining() - 1) / BYTES_PER_WRITE + 1];
    for (int i = 0; i < pieces.length; i++) {
      int start = i * BYTES_PER_WRITE;
      pieces[i] = body.slice(start, Math.min(BYTES_PER_WRITE, body.remaining() - start));
    }
    return pieces;
  }
}
