package dev.prepage.model.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The members of a small stored object, by name. A required one that is absent or of another type
 * throws an {@link IllegalArgumentException}.
 */
public final class Members {
  private final Map<String, Object> values = new HashMap<>();

  private Members() {}

  public static Members of(byte[] document) throws IOException {
    try (JsonParser json = JsonDocuments.parser(document)) {
      json.nextToken();
      return object(json);
    }
  }

  public Optional<String> optionalText(String name) {
    return Optional.ofNullable(values.get(name)).map(value -> as(String.class, value, name));
  }

  public String text(String name) {
    return optionalText(name).orElseThrow(() -> new IllegalArgumentException("no " + name));
  }

  public long number(String name) {
    return Long.parseLong(text(name));
  }

  /** An array of strings; empty if the member is absent. */
  public List<String> texts(String name) {
    return array(name, String.class);
  }

  /** An array of objects; empty if the member is absent. */
  public List<Members> objects(String name) {
    return array(name, Members.class);
  }

  private <T> List<T> array(String name, Class<T> type) {
    List<?> elements = as(List.class, values.getOrDefault(name, List.of()), name);
    return elements.stream().map(element -> as(type, element, name)).toList();
  }

  private static <T> T as(Class<T> type, Object value, String name) {
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException(name + " has the wrong type");
    }
    return type.cast(value);
  }

  private static Members object(JsonParser json) throws IOException {
    var members = new Members();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        members.values.put(name, value(json));
      }
    }
    return members;
  }

  private static Object value(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_OBJECT) {
      return object(json);
    }
    if (json.currentToken() != JsonToken.START_ARRAY) {
      return json.getText();
    }
    var elements = new ArrayList<Object>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value(json));
    }
    return elements;
  }
}
