package dev.prepage.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import java.util.BitSet;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;

class PackingTest {
  private final BitSet value = BitSet.valueOf(new long[] {42});

  @Test
  void serializingGivesACopy() {
    byte[] packed = Packing.serializing().pack(value);

    assertThat(Packing.serializing().unpack(packed)).isEqualTo(value).isNotSameAs(value);
  }

  @Test
  void aRunnersCopyOfAPackingFindsTheSameObject() {
    try (Packing packing = Packing.byReference()) {
      assertThat(SerializableUtils.clone(packing).unpack(packing.pack(value))).isSameAs(value);
    }
  }

  @Test
  void aReferenceEndsWhenReleasedOrWithItsPipeline() {
    Packing packing = Packing.byReference();
    byte[] released = packing.pack(value);
    byte[] kept = packing.pack(value);

    packing.release(released);
    assertThatRuntimeException().isThrownBy(() -> packing.unpack(released));
    assertThat(packing.unpack(kept)).isSameAs(value);
    packing.close();
    assertThatRuntimeException().isThrownBy(() -> packing.unpack(kept));
  }
}
