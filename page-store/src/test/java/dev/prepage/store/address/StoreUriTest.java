package dev.prepage.store.address;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri.Host;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreUriTest {
  private static StoreUri parse(String uri) {
    return StoreUri.parse(uri, 7, "UNSET_PASSWORD");
  }

  @Test
  void takesAUriApart() {
    StoreUri uri = parse("Store://ann:p%40ss+1@my_host,[::1]:8/a/b%20c?file=/x%26y#name");

    assertThat(uri.user()).isEqualTo("ann");
    assertThat(uri.password().reveal()).contains("p@ss+1");
    assertThat(uri.hosts()).containsExactly(new Host("my_host", 7), new Host("::1", 8));
    assertThat(uri.parameters()).isEqualTo(Map.of("file", "/x&y"));
    assertThat(uri).hasToString("store://my_host:7,[::1]:8/a/b c#name");
  }

  @Test
  void takesATimeoutAsOptionsTakeDurations() {
    assertThat(parse("s://host?timeout=1m30s").timeout()).hasSeconds(90);
    assertThatThrownBy(() -> parse("s://host?timeout=30d").timeout())
        .hasMessageContaining("up to 24h");
  }

  @Test
  void takesAPastedPasswordWhole() {
    assertThat(parse("s://:a/b#c?d@e:f=@host").password().reveal()).contains("a/b#c?d@e:f=");
  }

  @Test
  void aLoneWordIsThePasswordUnlessTheVariableHasOne() {
    assertThat(parse("s://word@host").password().reveal()).contains("word");
    assertThat(StoreUri.parse("s://word@host", 7, "PATH").user()).isEqualTo("word");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s://u:hunter2",
        "s://u:hunter2@",
        "s://u:hunter2%@h",
        "u:hunter2@h",
        "s://hunter2@h:0"
      })
  void refusesAMalformedUriWithoutEchoingIt(String uri) {
    assertThatThrownBy(() -> parse(uri))
        .isInstanceOf(PrepageException.class)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void anyTextGivesAUriOrAMessage() {
    var random = new Random(1);
    int parsed = 0;
    for (int round = 0; round < 20_000; round++) {
      var text = new StringBuilder("s://");
      random
          .ints(random.nextInt(12), 0, 16)
          .forEach(n -> text.append("ab19:@/?#%&=,[]-".charAt(n)));
      try {
        assertThat(parse(text.toString()).hosts()).isNotEmpty();
        parsed++;
      } catch (PrepageException e) {
        assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE);
      }
    }
    assertThat(parsed).isPositive();
  }

  @Test
  void serializesWithoutThePassword() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(parse("s://ann:hunter2@host"));
    }

    assertThat(bytes.toString(ISO_8859_1)).contains("ann").doesNotContain("hunter2");
  }

  @Test
  void looksForAPasswordInTheUriThenTheVariableThenTheFile(@TempDir Path folder) throws Exception {
    String file = Files.writeString(folder.resolve("password"), "from file\r\n").toString();
    Map<String, String> both = Map.of("V", "from variable", "V_FILE", file);

    assertThat(Secret.of("from uri", "V").reveal(both::get)).contains("from uri");
    assertThat(Secret.of(null, "V").reveal(both::get)).contains("from variable");
    assertThat(Secret.of(null, "V").reveal(Map.of("V_FILE", file)::get)).contains("from file");
    assertThat(Secret.of(null, "V").reveal(Map.of("V", "")::get)).isEmpty();
    assertThatThrownBy(() -> Secret.of(null, "V").reveal(Map.of("V_FILE", file + "x")::get))
        .hasMessageContaining("V_FILE");
  }
}
