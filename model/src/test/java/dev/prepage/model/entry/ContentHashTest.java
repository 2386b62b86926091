package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ContentHashTest {
  private static long hash(String json) {
    byte[] padded = ("x" + json + "y").getBytes(UTF_8);
    return new ContentHash().of(padded, 1, padded.length - 1);
  }

  @Test
  void theOrderOfMembersAndEscapesMakeNoDifference() {
    assertThat(hash("{\"a\":1,\"b\":{\"c\":\"é/\",\"d\":[]}}"))
        .isEqualTo(hash("{\"b\":{\"d\":[],\"\\u0063\":\"\\u00e9\\/\"},\"a\":1}"));
  }

  @Test
  void anyOtherDifferenceDoes() {
    Stream<String> documents =
        Stream.of(
            """
            1 "1" [1] [1,2] [2,1] [[1],2] [[1,2]] [] {} [[]] [{}] [[],[]] null "" "\\"" "\\\\"
            {"a":1,"b":2} {"a":2,"b":1} {"a":{"b":2}} {"b":{"a":2}} {"a":{},"b":2} {"a":"b"} {"b":"a"}
            """
                .split("\\s"));

    assertThat(documents.map(ContentHashTest::hash)).hasSize(23).doesNotHaveDuplicates();
  }
}
