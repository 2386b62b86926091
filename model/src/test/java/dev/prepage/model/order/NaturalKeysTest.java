package dev.prepage.model.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NaturalKeysTest {
  private final NaturalKeys keys = new NaturalKeys();

  @Test
  void ordersAsPeopleExpect() {
    List<String> ascending =
        List.of(
            "_x",
            "0",
            "2",
            "10",
            "9".repeat(27),
            "1" + "0".repeat(27),
            "9".repeat(255),
            "1" + "0".repeat(255),
            "a",
            "a b",
            "a-b",
            "a2",
            "a10",
            "ab",
            "Ærø",
            "apple",
            "Écrin",
            "ecru",
            "Łódź",
            "Lyon",
            "v1.9",
            "v1.9.1",
            "v1.21",
            "Zebra",
            "άλφα",
            "Βήτα",
            "Ёж",
            "Жук",
            "東京",
            "😀");

    for (int i = 1; i < ascending.size(); i++) {
      assertThat(Arrays.compareUnsigned(keyOf(ascending.get(i - 1)), keyOf(ascending.get(i))))
          .as("%s before %s", ascending.get(i - 1), ascending.get(i))
          .isNegative();
    }
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "ÉCRIN, ecrin",
        "e\u0301crin, écrin",
        "Straße, STRASSE",
        "İSTANBUL, ıstanbul",
        "ΟΔΟΣ, οδός",
        "Việt, viet",
        "Œuvre, oeuvre",
        "ﬁn, fin",
        "Ｎｏ１２, no012",
        "١٢, 12",
        "l’eau, l'eau"
      })
  void ignoresCaseAccentsAndLeadingZeros(String one, String other) {
    assertThat(keyOf(one)).isEqualTo(keyOf(other));
  }

  /** Keys are stored, so this holds on every Java and in every release. */
  @Test
  void theKeyOfEachCharacterNeverChanges() {
    CRC32C all = new CRC32C();
    IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
        .filter(c -> c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE)
        .forEach(c -> all.update(keyOf(Character.toString(c))));

    assertThat(all.getValue()).isEqualTo(1108766184L);
  }

  private byte[] keyOf(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    Bytes key = new Bytes(1);
    keys.append(key, utf8, 0, utf8.length);
    return key.toArray();
  }
}
