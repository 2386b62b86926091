package dev.prepage.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.json.JsonDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How users' text becomes part of a Redis key without changing the key's meaning. */
public final class Names {
  private static final Pattern LISTING = Pattern.compile("[A-Za-z0-9._-]{1,200}");

  private Names() {}

  /** Returns the name if a listing may have it. */
  public static String checkListing(String name) {
    if (!LISTING.matcher(name).matches()) {
      throw PrepageException.usage(
          "\"" + name + "\" cannot name a listing: use 1 to 200 letters, digits, '.', '_' and '-'");
    }
    return name;
  }

  /** Joins a group's values or a key's parts so that different lists give different texts. */
  public static String join(List<String> parts) {
    return parts.size() == 1
        ? escape(parts.get(0))
        : parts.stream().map(Names::escape).collect(Collectors.joining(":"));
  }

  /** Cuts a run of parts, as a command line or a query gives them, into keys of one length. */
  public static List<List<String>> keysOf(List<String> parts, int keyParts) {
    var keys = new ArrayList<List<String>>();
    int length = Math.max(1, keyParts);
    for (int from = 0; from < parts.size(); from += length) {
      keys.add(parts.subList(from, Math.min(parts.size(), from + length)));
    }
    return keys;
  }

  /**
   * Reads a key that is given as one text: itself, or a JSON array of strings, numbers and booleans
   * if keys have several parts. Empty if it is no such array.
   */
  public static List<String> keyOf(String text, int keyParts) {
    if (keyParts == 1) {
      return List.of(text);
    }
    try (JsonParser json = JsonDocuments.parser(text.getBytes(UTF_8))) {
      if (json.nextToken() != JsonToken.START_ARRAY) {
        return List.of();
      }
      var parts = new ArrayList<String>();
      while (json.nextToken().isScalarValue() && !json.hasToken(JsonToken.VALUE_NULL)) {
        parts.add(json.getText());
      }
      boolean ended = json.hasToken(JsonToken.END_ARRAY) && json.nextToken() == null;
      return ended ? List.copyOf(parts) : List.of();
    } catch (IOException notJson) {
      return List.of();
    }
  }

  private static String escape(String part) {
    return part.replace("%", "%25").replace(":", "%3A").replace("{", "%7B");
  }
}
