package dev.prepage.serve;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpField;

/** What never changes while the server runs: the browsing page and the OpenAPI document. */
final class StaticFiles {
  /** The browser itself refuses anything from elsewhere, and any text that is set as markup. */
  private static final HttpField POLICY =
      new HttpField(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
              + " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'");

  private static final List<String> SCRIPTS =
      List.of(
          "address",
          "contents",
          "controls",
          "dom",
          "json",
          "load",
          "main",
          "menu",
          "server",
          "statuses",
          "summary",
          "values",
          "visits",
          "words");

  private final Map<String, Reply> byPath = new HashMap<>();

  StaticFiles() {
    byPath.put("/", load("browse/index.html", "text/html;charset=utf-8").with(POLICY));
    add("browse/style.css", "text/css;charset=utf-8");
    SCRIPTS.forEach(name -> add("browse/" + name + ".js", "text/javascript;charset=utf-8"));
    add("openapi.json", "application/json");
  }

  Optional<Reply> at(String path) {
    return Optional.ofNullable(byPath.get(path));
  }

  private void add(String name, String contentType) {
    byPath.put("/" + name, load(name, contentType));
  }

  private static Reply load(String name, String contentType) {
    try (InputStream in = StaticFiles.class.getResourceAsStream(name)) {
      return Reply.of(contentType, Objects.requireNonNull(in, name).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
