package dev.prepage.build;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.ListingDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The source and the options of a listing's build, as text. Each build leaves them in Redis, so
 * that the next can say what it does differently.
 */
record BuildSettings(Map<String, String> byName) {
  private static final String SOURCE = "source";

  static BuildSettings of(Listing listing, String source) {
    var byName = new LinkedHashMap<>(Map.of(SOURCE, source));
    byName.putAll(read(ListingDocument.write(listing)).orElseThrow().byName());
    byName.put("keep", String.valueOf(listing.keep()));
    if (listing.compact()) {
      byName.put("compact", "true");
    }
    return new BuildSettings(byName);
  }

  /** Reads an object of scalars and lists, leaving out what is null, false or empty. */
  static Optional<BuildSettings> read(String document) {
    var byName = new LinkedHashMap<String, String>();
    try (JsonParser json = new JsonFactory().createParser(document)) {
      json.nextToken();
      for (String name; (name = json.nextFieldName()) != null; ) {
        var values = new ArrayList<String>();
        JsonToken token = json.nextToken();
        if (token == JsonToken.START_ARRAY) {
          while (json.nextToken() != JsonToken.END_ARRAY) {
            values.add(json.getText());
          }
        } else if (token != JsonToken.VALUE_NULL && token != JsonToken.VALUE_FALSE) {
          values.add(json.getText());
        }
        if (!values.isEmpty()) {
          byName.put(name, String.join(",", values));
        }
      }
      return Optional.of(new BuildSettings(byName));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  String document() {
    return JsonDocuments.text(
        json -> {
          json.writeStartObject();
          for (var setting : byName.entrySet()) {
            json.writeStringField(setting.getKey(), setting.getValue());
          }
          json.writeEndObject();
        });
  }

  /** A sentence for each difference, such as {@code --keep was 5, and is now 1}. */
  List<String> changesSince(BuildSettings earlier) {
    var names = new LinkedHashSet<>(byName.keySet());
    names.addAll(earlier.byName.keySet());
    return names.stream()
        .filter(name -> !value(name).equals(earlier.value(name)))
        .map(name -> label(name) + " was " + earlier.value(name) + ", and is now " + value(name))
        .toList();
  }

  private String value(String name) {
    String value = byName.getOrDefault(name, "not given");
    return value.equals("true") ? "given" : value;
  }

  private static String label(String name) {
    return switch (name) {
      case SOURCE -> "the source";
      case "timeFormats" -> "--time-format";
      default -> "--" + name.replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    };
  }
}
