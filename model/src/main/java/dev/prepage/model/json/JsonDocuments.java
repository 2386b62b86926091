package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** JSON that is not hot, through Jackson's streaming API, which loads far sooner than a mapper. */
public final class JsonDocuments {
  /** Escapes as {@link JsonText} does, so that a text has one spelling in Redis. */
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

  /** Writes a document. */
  @FunctionalInterface
  public interface DocumentBody {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private JsonDocuments() {}

  public static String text(DocumentBody body) {
    var out = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(out)) {
      body.writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  public static byte[] bytes(DocumentBody body) {
    return text(body).getBytes(UTF_8);
  }

  public static JsonParser parser(byte[] document) throws IOException {
    return JSON.createParser(document);
  }

  /** Writes a member that is an array of these values' texts. */
  public static void writeTexts(JsonGenerator json, String name, List<?> values)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      json.writeString(value.toString());
    }
    json.writeEndArray();
  }

  /** Reads the array of strings whose opening bracket is the parser's current token. */
  public static List<String> readTexts(JsonParser json) throws IOException {
    var texts = new ArrayList<String>(2);
    while (json.nextToken() == JsonToken.VALUE_STRING) {
      texts.add(json.getText());
    }
    return List.copyOf(texts);
  }
}
