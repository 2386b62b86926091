package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonScannerTest {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  private final JsonScanner scanner = new JsonScanner();

  @Test
  void dropsWhitespaceAndFindsWhatJacksonFinds() throws Exception {
    List<String> pointers =
        List.of("/a", "/a/b", "/a/0", "/b/a/1", "/0", "/1/a", "/é", "/a.b", "/", "/a~1~0/a");
    List<WantedField> wanted = pointers.stream().map(FieldPath::parse).map(scanner::want).toList();
    Random random = new Random(1);
    int found = 0;
    for (int round = 0; round < 5_000; round++) {
      RandomJson json = new RandomJson(random);
      scan(round % 2 == 0 ? json.spaced() : json.compact());

      assertThat(span(scanner.start(), scanner.end())).isEqualTo(json.compact());
      JsonNode tree = JACKSON.readTree(json.compact());
      for (int i = 0; i < pointers.size(); i++) {
        WantedField field = wanted.get(i);
        JsonNode actual =
            JACKSON.readTree(field.present() ? span(scanner.start(field), scanner.end(field)) : "");
        assertThat(actual)
            .as("%s in %s", pointers.get(i), json.compact())
            .isEqualTo(tree.at(pointers.get(i)));
        found += field.present() ? 1 : 0;
      }
    }
    assertThat(found).isGreaterThan(3_000);
  }

  @Test
  void acceptsDamagedInputExactlyWhenJacksonDoes() {
    scanner.want(FieldPath.parse("a.b"));
    byte[] likely = "\"\\{}[],:0-.eu tn".getBytes(UTF_8);
    Random random = new Random(2);
    int valid = 0;
    for (int round = 0; round < 30_000; round++) {
      byte[] json = new RandomJson(random).spaced().getBytes(UTF_8);
      int at = random.nextInt(json.length);
      switch (random.nextInt(3)) {
        case 0 -> json[at] = (byte) random.nextInt(256);
        case 1 -> json[at] = likely[random.nextInt(likely.length)];
        default -> json = Arrays.copyOf(json, at);
      }
      boolean expected = jacksonAccepts(json);
      assertThat(accepts(json)).as(new String(json, UTF_8)).isEqualTo(expected);
      valid += expected ? 1 : 0;
    }
    assertThat(valid).isBetween(1_000, 29_000);
  }

  @Test
  void aNameLikeThatOfTheValueBeforeIsStillReadForWhatItIs() throws Exception {
    for (int length = 0; length < 20; length++) {
      String name = "n".repeat(length);
      String padding = ",\"z\":\"" + "z".repeat(16) + "\"}";
      byte[] usual = ("{\"" + name + "\":1" + padding).getBytes(UTF_8);
      WantedField field = scanner.want(FieldPath.parse("/" + name));
      for (int at = 1; at < length + 5; at++) {
        for (byte other : "m\"\\ \0".getBytes(UTF_8)) {
          byte[] changed = usual.clone();
          changed[at] = other;
          assertThat(accepts(usual) && field.present()).isTrue();

          assertThat(accepts(changed)).isEqualTo(jacksonAccepts(changed));
          if (jacksonAccepts(changed)) {
            assertThat(field.present()).isEqualTo(JACKSON.readTree(changed).has(name));
          }
        }
      }
      scan("{\"a\":{\"" + name + "\":1}" + padding);
      scan("{\"a\":0,\"" + name + "\":1" + padding);
      assertThat(field.present()).isTrue();
      scan("{\"a\":{\"" + name + "\":1}" + padding);
      assertThat(field.present()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":1}~{}        | 8
          {"a": [1] } ~     | 13
          {"a":1}           | -1
          {"a":1}{}~        | -1
          {"a":1},~         | -1
          {"a":~1}~         | -1
          {"a":"~"}~        | -1
          """)
  void aLineIsOneWholeValueAndALineFeed(String text, int next) {
    byte[] bytes = (text + "~").replace('~', '\n').getBytes(UTF_8);
    assertThat(scanner.scanLine(bytes, 0, bytes.length - 1)).isEqualTo(next);
  }

  @Test
  void acceptsExactlyTheUtf8ThatJavaDecodes() {
    for (int lead = 0x80; lead <= 0xFF; lead++) {
      for (int second : new int[] {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0}) {
        for (int more = 0; more <= 3; more++) {
          byte[] json =
              ("\"" + (char) lead + (char) second + "\u0080".repeat(more) + '"')
                  .getBytes(ISO_8859_1);
          assertThat(accepts(json)).as(Arrays.toString(json)).isEqualTo(jacksonAccepts(json));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``            | column 1: expected a value, found the end of the value
          {"é":NaN}     | column 6: expected a value, found 'NaN'
          {'a':1}       | column 2: expected a field name in double quotes, found a single quote
          {"a":1,}      | column 8: expected a field name in double quotes, found '}'
          {"a":1        | column 7: expected ',' or '}', found the end of the value
          {"a":"b       | column 6: the string that starts here has no closing quote
          {"a":007}     | column 6: a number cannot start with an extra zero
          {"a":1.}      | column 8: expected a digit, found '}'
          {"a":"\\u12"} | column 11: expected four hexadecimal digits after \\u, found '"'
          {} {}         | column 4: expected the end of the value, found '{'
          """)
  void namesTheColumnAndTheCause(String json, String message) {
    assertThatThrownBy(() -> scan(json)).hasMessage("not JSON at " + message);
  }

  @Test
  void namesTheLineOfAValueThatHasSeveral() {
    assertThatThrownBy(() -> scan("{\n \"a\" 1}"))
        .hasMessage("not JSON at line 2, column 6 of the value: expected ':', found '1'");
  }

  @Test
  void namesAnotherEncoding() {
    byte[] latin1 = "\"café\"".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> scanner.scan(latin1, 0, latin1.length))
        .hasMessageContaining("column 5: the byte 0xE9 is not UTF-8");
  }

  @Test
  void skipsAByteOrderMarkAndCopiesNothingThatIsCompact() throws Exception {
    byte[] json = "\uFEFF {\"a\":\"b c\"}\r\n".getBytes(UTF_8);
    scanner.scan(json, 0, json.length);

    assertThat(scanner.json()).isSameAs(json);
    assertThat(span(scanner.start(), scanner.end())).isEqualTo("{\"a\":\"b c\"}");
  }

  @Test
  void refusesNestingJustPastTheLimit() throws Exception {
    String deepest = "[".repeat(Limits.ENTRY_DEPTH) + "]".repeat(Limits.ENTRY_DEPTH);
    scan(deepest);

    assertThatThrownBy(() -> scan("[" + deepest + "]"))
        .hasMessageContaining("nested deeper than the limit");
  }

  @Test
  void theCursorVisitsEveryMember() throws Exception {
    Random random = new Random(3);
    for (int round = 0; round < 2_000; round++) {
      String json = new RandomJson(random).compact();
      JsonNode tree = JACKSON.readTree(json);
      if (tree.isContainerNode()) {
        byte[] bytes = json.getBytes(UTF_8);
        var object = JACKSON.createObjectNode();
        var array = JACKSON.createArrayNode();
        for (JsonCursor cursor = new JsonCursor().open(bytes, 0, bytes.length); cursor.next(); ) {
          JsonNode value = JACKSON.readTree(bytes, cursor.start(), cursor.end() - cursor.start());
          object.set(tree.isObject() ? cursor.name() : "", value);
          array.add(value);
        }
        assertThat(tree).isEqualTo(tree.isObject() ? object : array);
      }
    }
  }

  @Test
  void quotedTextReadsBackAsItWas() throws Exception {
    Random random = new Random(4);
    int[] bounds = {0x30, 0x80, 0x900, 0xD800};
    for (int round = 0; round < 2_000; round++) {
      StringBuilder text = new StringBuilder().appendCodePoint(0x10000 + random.nextInt(0x100000));
      random.ints(6, 0, bounds[round % bounds.length]).forEach(text::appendCodePoint);
      Bytes quoted = new Bytes();
      JsonText.appendQuoted(quoted, text.toString());
      StringBuilder escaped = new StringBuilder();
      text.chars().forEach(unit -> escaped.append("\\u%04x".formatted(unit)));

      assertThat(JACKSON.readValue(quoted.toArray(), String.class)).isEqualTo(text.toString());
      for (byte[] content :
          List.of(
              Arrays.copyOfRange(quoted.array(), 1, quoted.length() - 1),
              escaped.toString().getBytes(UTF_8))) {
        Bytes unescaped = new Bytes();
        assertThat(JsonText.appendUnescaped(unescaped, content, 0, content.length)).isTrue();
        assertThat(unescaped).hasToString(text.toString());
      }
    }
  }

  /** Scans from inside a larger buffer whose other bytes would continue a token. */
  private void scan(String json) throws MalformedJsonException {
    byte[] bytes = ("\"1" + json + "1\"}]      ").getBytes(UTF_8);
    scanner.scan(bytes, 2, bytes.length - 12);
  }

  private String span(int start, int end) {
    return new String(scanner.json(), start, end - start, UTF_8);
  }

  private boolean accepts(byte[] json) {
    try {
      scanner.scan(json, 0, json.length);
      return true;
    } catch (MalformedJsonException e) {
      return false;
    }
  }

  /** Jackson's own decoder lets some bad UTF-8 through, so Java's goes first. */
  private static boolean jacksonAccepts(byte[] json) {
    try (JsonParser parser =
        JACKSON.createParser(UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString())) {
      boolean any = parser.nextToken() != null;
      parser.skipChildren().finishToken();
      return any && parser.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }
}
