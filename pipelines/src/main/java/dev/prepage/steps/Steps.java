package dev.prepage.steps;

import dev.prepage.background.Background;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * A chain of {@link Step}s with a shuffle before each. Messages describe blocks of entries and are
 * few, because Beam charges by the element.
 */
public final class Steps<T extends Serializable> {
  private final PCollection<KV<Long, byte[]>> messages;
  private final Watch watch;

  public Steps(PCollection<KV<Long, byte[]>> messages, Watch watch) {
    this.messages = messages.setCoder(KvCoder.of(VarLongCoder.of(), ByteArrayCoder.of()));
    this.watch = watch;
  }

  /** Begins with the messages that the launcher sends. */
  public static <T extends Serializable> Steps<T> begin(
      PBegin begin, String name, Watch watch, Consumer<Step.Next<T>> sender) {
    var first = new ArrayList<KV<Long, byte[]>>();
    sender.accept(sendingTo(first::add, watch));
    Apply<byte[], KV<Long, byte[]>> sendAll =
        new Apply<>(watch.packing(), (impulse, out) -> first.forEach(out));
    return new Steps<>(
        begin.apply(name + ": begin", Impulse.create()).apply(name, ParDo.of(sendAll)), watch);
  }

  /** Has Beam generate its code for the steps on another thread, before the first one needs it. */
  public static void warmUp() {
    var unused =
        Background.start(
            () -> {
              try (Packing packing = Packing.byReference()) {
                return DoFnInvokers.invokerFor(new Apply<>(packing, (in, out) -> {}));
              }
            });
  }

  /** Makes each message an element, keyed by the task that it is for. */
  public static <T extends Serializable> Step.Next<T> sendingTo(
      Consumer<KV<Long, byte[]>> out, Watch watch) {
    return (listing, task, message) ->
        out.accept(
            KV.of(
                (long) listing << 32 | Integer.toUnsignedLong(task),
                watch.packing().pack(message)));
  }

  public <O extends Serializable> Steps<O> then(String name, Step<T, O> step) {
    Watch supervisor = watch;
    Apply<KV<Long, Iterable<byte[]>>, KV<Long, byte[]>> runTask =
        new Apply<>(
            watch.packing(),
            (element, out) ->
                supervisor.over(
                    () ->
                        step.run(
                            unpacked(element.getValue(), supervisor.packing()),
                            sendingTo(out, supervisor))));
    return new Steps<>(
        messages.apply(name + ": shuffle", GroupByKey.create()).apply(name, ParDo.of(runTask)),
        watch);
  }

  /** The messages of both, for one step to take. */
  public Steps<T> and(Steps<T> other) {
    return new Steps<>(
        PCollectionList.of(messages).and(other.messages).apply(Flatten.pCollections()), watch);
  }

  @SuppressWarnings("unchecked") // Each step sends one type, and the next takes that.
  private static <T> List<T> unpacked(Iterable<byte[]> packed, Packing packing) {
    var messages = new ArrayList<T>();
    for (byte[] message : packed) {
      messages.add((T) packing.unpack(message));
      packing.release(message);
    }
    return messages;
  }
}
