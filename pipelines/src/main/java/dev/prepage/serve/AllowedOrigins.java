package dev.prepage.serve;

import dev.prepage.model.PrepageException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.handler.CrossOriginHandler;

/** Lets the scripts of the named web sites read the answers. */
final class AllowedOrigins {
  private static final String ANY = "*";
  private static final Pattern ORIGIN =
      Pattern.compile("(?i)([a-z][a-z0-9+.-]*://(?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?)/?");
  private static final Pattern DEFAULT_PORT = Pattern.compile("(?i)(http:.*):80|(https:.*):443");

  private AllowedOrigins() {}

  static Handler around(Handler handler, List<String> origins) {
    if (origins.isEmpty()) {
      return handler;
    }
    var cors = new CrossOriginHandler();
    cors.setHandler(handler);
    cors.setAllowedOriginPatterns(
        origins.stream().map(AllowedOrigins::pattern).collect(Collectors.toSet()));
    cors.setAllowedMethods(Set.of("GET", "HEAD"));
    cors.setAllowedHeaders(Set.of("If-None-Match", ANY));
    cors.setExposedHeaders(Set.of("ETag", "Link", "Retry-After"));
    cors.setAllowCredentials(false);
    cors.setPreflightMaxAge(Duration.ofHours(1));
    cors.setDeliverNonAllowedOriginRequests(true);
    return cors;
  }

  /** Matches the origin as a browser writes it: without a last slash or a default port. */
  private static String pattern(String origin) {
    if (origin.equals(ANY)) {
      return ANY;
    }
    Matcher parts = ORIGIN.matcher(origin);
    if (!parts.matches()) {
      throw PrepageException.usage(
          "--allow-origin "
              + origin
              + " is not an origin: give a scheme and a host with no path, as in"
              + " https://www.example.com or http://localhost:3000, or * for every site");
    }
    Matcher port = DEFAULT_PORT.matcher(parts.group(1));
    return Pattern.quote(port.matches() ? port.replaceFirst("$1$2") : parts.group(1));
  }
}
