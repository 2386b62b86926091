package dev.prepage.model.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.JsonText;
import java.io.IOException;
import java.io.Serializable;
import java.util.regex.Pattern;

/**
 * What a condition compares its field with. Text that looks like another language's syntax is
 * refused unless it is quoted, because taken literally it would filter the wrong entries in
 * silence.
 *
 * @param quoted whether it is text, even if it looks like a number or a time
 */
public record Operand(String text, boolean quoted) implements Serializable {
  private static final String REST_OF_AN_OPERATOR = "=<>~!";
  private static final String OTHER_QUOTES = "`“”„‘’«»";
  private static final Pattern LIST = Pattern.compile("\\||,\\S|^[\\[({].*,|(?i: or )");
  private static final Pattern JOINED = Pattern.compile("&&|\\|\\|");

  /** A separator and a name, right before the first operator. A URL's query has a ? before it. */
  private static final Pattern SECOND_CONDITION =
      Pattern.compile("[^=<>?]*[,;&|\\s][\\p{L}\\p{N}_.@/-]++\\??\\s*+!?[=<>]");

  /** Throws an {@link IllegalArgumentException} that says what is wrong. */
  static Operand parse(String written) {
    String text = written.strip();
    if (text.startsWith("\"")) {
      return new Operand(unquote(text), true);
    }
    if (text.length() > 1 && text.startsWith("'") && text.indexOf('\'', 1) == text.length() - 1) {
      return new Operand(text.substring(1, text.length() - 1), true);
    }
    if (!text.isEmpty() && REST_OF_AN_OPERATOR.indexOf(text.charAt(0)) >= 0) {
      throw unlessQuoted("has an unknown operator: use =, !=, <, <=, > or >=");
    }
    if (JOINED.matcher(text).find() || SECOND_CONDITION.matcher(text).lookingAt()) {
      throw unlessQuoted(
          "looks like several conditions: give each its own --where, and all must hold");
    }
    if (text.startsWith("\\\"") || (!text.isEmpty() && OTHER_QUOTES.indexOf(text.charAt(0)) >= 0)) {
      throw unlessQuoted("has a kind of quote that --where does not take: write F=\"V\"");
    }
    return new Operand(text, false);
  }

  /** Taken as one text, a list equals nothing, so {@code !=} would let every entry through. */
  void refuseIfList() {
    if (!quoted && LIST.matcher(text).find()) {
      throw unlessQuoted("looks like a list: give each value to leave out its own --where");
    }
  }

  private static String unquote(String json) {
    String problem =
        "has a quoted value that is not one JSON string: write F=\"V\", with \\\" for a quote and"
            + " \\\\ for a backslash, and give each condition its own --where";
    try (JsonParser parser = JsonDocuments.parser(json.getBytes(UTF_8))) {
      String text = parser.nextTextValue();
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException(problem);
      }
      return text;
    } catch (IOException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  private static IllegalArgumentException unlessQuoted(String problem) {
    return new IllegalArgumentException(
        problem + ". If the value really is that text, put it in double quotes");
  }

  /** A spelling that {@link #parse} reads back. */
  @Override
  public String toString() {
    if (!quoted) {
      return text;
    }
    Bytes json = new Bytes();
    JsonText.appendQuoted(json, text);
    return json.toString();
  }
}
