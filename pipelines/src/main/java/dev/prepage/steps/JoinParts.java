package dev.prepage.steps;

import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;

/**
 * What a join gathers for a listing: the whole that was forked, and each task's result with its
 * number. They travel encoded, because the direct runner copies all that a key has so far whenever
 * more arrives, and only bytes are cheap to copy.
 */
final class JoinParts {
  static final Coder<KV<Integer, KV<Integer, byte[]>>> CODER =
      KvCoder.of(VarIntCoder.of(), KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()));

  /** Comes before every task's number. */
  private static final int WHOLE = -1;

  private JoinParts() {}

  static <W> void ofWhole(KV<Integer, W> whole, Consumer<KV<Integer, KV<Integer, byte[]>>> out) {
    out.accept(KV.of(whole.getKey(), KV.of(WHOLE, encode(whole.getValue()))));
  }

  static <R> void ofResult(KV<TaskId, R> result, Consumer<KV<Integer, KV<Integer, byte[]>>> out) {
    TaskId task = result.getKey();
    out.accept(KV.of(task.listing(), KV.of(task.number(), encode(result.getValue()))));
  }

  static <W, R, O> O combine(
      Iterable<KV<Integer, byte[]>> parts, SerializableBiFunction<W, List<R>, O> combine) {
    List<byte[]> inOrder =
        StreamSupport.stream(parts.spliterator(), false)
            .sorted(Comparator.comparing(KV::getKey))
            .map(KV::getValue)
            .toList();
    Coder<R> results = Steps.valueCoder();
    return combine.apply(
        decode(Steps.<W>valueCoder(), inOrder.get(0)),
        inOrder.stream().skip(1).map(result -> decode(results, result)).toList());
  }

  private static byte[] encode(Object value) {
    try {
      return CoderUtils.encodeToByteArray(Steps.valueCoder(), value);
    } catch (CoderException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T decode(Coder<T> coder, byte[] bytes) {
    try {
      return CoderUtils.decodeFromByteArray(coder, bytes);
    } catch (CoderException e) {
      throw new UncheckedIOException(e);
    }
  }
}
