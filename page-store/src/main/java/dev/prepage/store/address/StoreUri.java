package dev.prepage.store.address;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.time.DurationText;
import java.io.Serializable;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code scheme://user:password@host:port,host/path?name=value#fragment}, taken apart and decoded.
 * Neither its text nor its serialized form holds the password.
 *
 * @param scheme in lower case
 * @param path the segments between slashes
 */
public record StoreUri(
    String scheme,
    @Nullable String user,
    Secret password,
    List<Host> hosts,
    List<String> path,
    Map<String, String> parameters,
    @Nullable String fragment)
    implements Serializable {

  /** A server. An IPv6 name has no brackets. */
  public record Host(String name, int port) implements Serializable {
    @Override
    public String toString() {
      return (name.contains(":") ? "[" + name + "]" : name) + ":" + port;
    }
  }

  // Credentials reach to the last '@', since people paste passwords with '/', '#' and '@' in them.
  private static final Pattern URI =
      Pattern.compile(
          "([A-Za-z][A-Za-z0-9+-]*)://(?:(.*)@)?([^/?#]*)([^?#]*)(?:\\?([^#]*))?(?:#(.*))?",
          Pattern.DOTALL);
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(20);
  private static final Pattern HOST =
      Pattern.compile("(?:\\[([0-9A-Fa-f:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");

  /**
   * A lone word before the {@code @} is the user if {@code passwordVariable} supplies a password,
   * and otherwise the password, as for {@code redis-cli}.
   */
  public static StoreUri parse(String uri, int defaultPort, String passwordVariable) {
    Matcher parts = URI.matcher(uri.strip());
    if (!parts.matches()) {
      throw PrepageException.usage("a store's URI must look like redis://HOST:PORT");
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String credentials = parts.group(2) == null ? "" : parts.group(2);
    int colon = credentials.indexOf(':');
    String user = colon < 0 ? credentials : credentials.substring(0, colon);
    String password = colon < 0 ? "" : credentials.substring(colon + 1);
    if (colon < 0 && !user.isEmpty() && Secret.of(null, passwordVariable).reveal().isEmpty()) {
      password = user;
      user = "";
    }
    return new StoreUri(
        scheme,
        decodedOrNull(user),
        Secret.of(decodedOrNull(password), passwordVariable),
        hosts(scheme, parts.group(3), defaultPort),
        pieces(parts.group(4), "/").stream().map(StoreUri::decode).toList(),
        parameters(parts.group(5)),
        decodedOrNull(parts.group(6)));
  }

  /** The scheme, in lower case, if the text is written like a URI. */
  public static Optional<String> schemeOf(String text) {
    Matcher parts = URI.matcher(text.strip());
    return parts.matches()
        ? Optional.of(parts.group(1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  /** Refuses any other parameter, so that a mistyped one cannot silently weaken a connection. */
  public void allowOnly(String... names) {
    for (String name : parameters.keySet()) {
      if (!Arrays.asList(names).contains(name)) {
        String known = names.length == 0 ? "it takes none" : "use " + String.join(", ", names);
        throw PrepageException.usage(this + " has no parameter \"" + name + "\": " + known);
      }
    }
  }

  /** The {@code timeout} parameter: how long a request may go unanswered. */
  public Duration timeout() {
    String text = parameters.get("timeout");
    if (text == null) {
      return DEFAULT_TIMEOUT;
    }
    String advice =
        ": write the timeout as in timeout=30s, 500ms or 1m, up to " + Limits.TIMEOUT_HOURS + "h";
    return DurationText.parse(text)
        .filter(timeout -> timeout.compareTo(Duration.ofHours(Limits.TIMEOUT_HOURS)) <= 0)
        .orElseThrow(() -> PrepageException.usage(this + advice));
  }

  /** Names the store in messages: without credentials and parameters. */
  @Override
  public String toString() {
    return scheme
        + "://"
        + String.join(",", hosts.stream().map(Host::toString).toList())
        + (path.isEmpty() ? "" : "/" + String.join("/", path))
        + (fragment == null ? "" : "#" + fragment);
  }

  private static List<Host> hosts(String scheme, String text, int defaultPort) {
    var hosts = new ArrayList<Host>();
    for (String one : text.split(",", -1)) {
      Matcher host = HOST.matcher(one);
      boolean wellFormed = host.matches();
      int port =
          wellFormed && host.group(3) != null ? Integer.parseInt(host.group(3)) : defaultPort;
      if (!wellFormed || port < 1 || port > 65_535) {
        // The text is left out: it is the password if the '@' and the host were forgotten.
        throw PrepageException.usage(
            "the " + scheme + " URI has no valid host and port: write " + scheme + "://HOST:PORT");
      }
      hosts.add(new Host(host.group(1) == null ? host.group(2) : host.group(1), port));
    }
    return List.copyOf(hosts);
  }

  private static Map<String, String> parameters(@Nullable String query) {
    var parameters = new TreeMap<String, String>();
    for (String parameter : pieces(query, "&")) {
      String[] sides = parameter.split("=", 2);
      parameters.put(sides[0], sides.length == 1 ? "" : decode(sides[1]));
    }
    return Map.copyOf(parameters);
  }

  private static List<String> pieces(@Nullable String text, String separator) {
    return text == null
        ? List.of()
        : Arrays.stream(text.split(separator)).filter(piece -> !piece.isEmpty()).toList();
  }

  private static @Nullable String decodedOrNull(@Nullable String text) {
    return text == null || text.isEmpty() ? null : decode(text);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage("a '%' in a URI, also in its password, must be written %25");
    }
  }
}
