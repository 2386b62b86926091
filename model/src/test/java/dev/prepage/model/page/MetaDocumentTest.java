package dev.prepage.model.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortKind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetaDocumentTest {
  private static final StoredMeta META =
      new StoredMeta(
          "news",
          "7hq2m9xk4tvb",
          Instant.parse("2024-05-28T12:22:35.614Z"),
          20,
          5,
          100,
          101,
          5_000_000_000L,
          Ordering.by("/a/\"é\"", SortKind.TIME, Order.DESC, ZoneId.of("Europe/Paris")),
          2,
          List.of("a", "b"),
          List.of("author", "at:month"),
          3,
          4,
          "digest",
          false,
          null);

  @Test
  void readsWhatItWrote() {
    assertThat(MetaDocument.read(MetaDocument.write(META))).isEqualTo(META);
  }

  @Test
  void aCompactGenerationHasItsTrees() {
    StoredMeta compact = META.withTrees(new CompactTrees("e", "g", "i", 7, 5_000_000_000L));

    assertThat(MetaDocument.read(MetaDocument.write(compact))).isEqualTo(compact);
    assertThat(compact.format()).isEqualTo(3);
  }

  @Test
  void ignoresFieldsThatALaterReleaseAdds() {
    String later = text().replace("{\"format\":1,", "{\"format\":1,\"new\":{\"sort\":[1]},");
    assertThat(later).contains("new");
    assertThat(MetaDocument.read(later.getBytes(UTF_8))).isEqualTo(META);
  }

  @Test
  void aNewerFormatAsksForAnUpgrade() {
    assertThatThrownBy(() -> MetaDocument.read("{\"format\":99}".getBytes(UTF_8)))
        .isInstanceOf(PrepageException.class)
        .hasMessageContainingAll("format 99", "upgrade");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "7", "text", "{\"format\":1}", "{\"format\":", "{\"format\""})
  void anythingElseIsCalledDamaged(String document) {
    assertThatThrownBy(() -> MetaDocument.read(document.getBytes(UTF_8)))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining("damaged");
  }

  private static String text() {
    return new String(MetaDocument.write(META), UTF_8);
  }
}
