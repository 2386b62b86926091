package dev.prepage.model.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.IndexDocument.IndexedPlace;
import java.util.List;
import org.junit.jupiter.api.Test;

class IndexDocumentTest {
  @Test
  void findsACompositeKeyThatLooksLikeTheRestOfAnItem() {
    List<String> key = List.of("a,", ",\"sort\":");
    Bytes text = Item.keyText(key);
    Bytes bucket = new Bytes().append("[[\"a,\",1],");

    long hash =
        IndexDocument.appendRow(bucket, text.array(), 0, text.length(), 42, List.of("g\"", ""));

    assertThat(IndexDocument.bucketOf(hash, 1 << 20))
        .isEqualTo(IndexDocument.bucketOf(key, 1 << 20));
    assertThat(IndexDocument.find(bucket.append("]").toArray(), key))
        .containsExactly(new IndexedPlace(List.of("g\"", ""), 42));
  }

  @Test
  void hasAPowerOfTwoOfBucketsWithAFewDozenRowsEach() {
    assertThat(IndexDocument.bucketsFor(0)).isEqualTo(1);
    assertThat(IndexDocument.bucketsFor(1_000_000)).isEqualTo(16_384);
  }
}
