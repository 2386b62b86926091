package dev.prepage.serve;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;

/**
 * The answer to one request, before {@link Exchange} fits it to the client.
 *
 * @param version equal for two answers to one URL only if their bodies are equal
 */
record Reply(int status, List<HttpField> headers, ByteBuffer body, Optional<String> version) {
  private static final HttpField JSON =
      new PreEncodedHttpField(HttpHeader.CONTENT_TYPE, "application/json");

  static Reply of(String contentType, byte[] body) {
    var type = new HttpField(HttpHeader.CONTENT_TYPE, contentType);
    return new Reply(HttpStatus.OK_200, List.of(type), ByteBuffer.wrap(body), Optional.empty());
  }

  static Reply json(int status, byte[] body) {
    return new Reply(status, List.of(JSON), ByteBuffer.wrap(body), Optional.empty());
  }

  static Reply ofVersion(String version, ByteBuffer json) {
    return new Reply(HttpStatus.OK_200, List.of(JSON), json, Optional.of(version));
  }

  Reply with(HttpHeader header, String value) {
    return with(new HttpField(header, value));
  }

  Reply with(HttpField header) {
    var more = new ArrayList<>(headers);
    more.add(header);
    return new Reply(status, more, body, version);
  }

  Reply with(Links links) {
    return links.isEmpty() ? this : with(HttpHeader.LINK, links.toString());
  }
}
