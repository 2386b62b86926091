package dev.prepage.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;

/** A request's parameters. */
record Query(Fields fields) {
  static Query of(Request request) {
    try {
      return new Query(Request.extractQueryParameters(request, UTF_8));
    } catch (HttpException.RuntimeException | IllegalArgumentException | IllegalStateException e) {
      throw PrepageException.usage("the query is not percent-encoded UTF-8");
    }
  }

  static long number(String what, String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw PrepageException.usage(what + " must be a whole number, not \"" + text + "\"");
    }
  }

  /** A parameter that is ignored would leave the client with an answer to another question. */
  void allowOnly(String... names) {
    for (Fields.Field given : fields) {
      if (!List.of(names).contains(given.getName())) {
        throw PrepageException.usage(
            "there is no parameter \"%s\" here: this path takes %s"
                .formatted(given.getName(), names.length == 0 ? "none" : String.join(", ", names)));
      }
    }
  }

  /** These parameters as they were given, percent-encoded, for a link to repeat. */
  String repeat(String... names) {
    var query = new StringJoiner("&");
    for (String name : names) {
      all(name).forEach(value -> query.add(name + "=" + URLEncoder.encode(value, UTF_8)));
    }
    return query.toString();
  }

  List<String> all(String name) {
    return fields.getValuesOrEmpty(name);
  }

  /** An empty value counts as none, so that a client's first request can be {@code ?cursor=}. */
  Optional<String> text(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw PrepageException.usage("give " + name + "= only once");
    }
    return values.stream().filter(value -> !value.isEmpty()).findFirst();
  }

  /** A name alone, as in {@code ?reverse}, is true. */
  boolean flag(String name) {
    String text = text(name).orElse(fields.get(name) == null ? "false" : "true");
    if (!text.equals("true") && !text.equals("false")) {
      throw PrepageException.usage(name + " must be true or false, not \"" + text + "\"");
    }
    return text.equals("true");
  }

  Optional<Long> number(String name) {
    return text(name).map(text -> number(name, text));
  }
}
