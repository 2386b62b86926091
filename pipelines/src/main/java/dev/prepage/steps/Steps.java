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
    sender.accept((listing, task, message) -> first.add(addressed(listing, task, message)));
    Apply<byte[], KV<Long, byte[]>> sendAll = new Apply<>((impulse, out) -> first.forEach(out));
    return new Steps<>(
        begin.apply(name + ": begin", Impulse.create()).apply(name, ParDo.of(sendAll)), watch);
  }

  /** Has Beam generate its code for the steps on another thread, before the first one needs it. */
  public static void warmUp() {
    var unused = Background.start(() -> DoFnInvokers.invokerFor(new Apply<>((in, out) -> {})));
  }

  public static KV<Long, byte[]> addressed(int listing, int task, Serializable message) {
    return KV.of((long) listing << 32 | Integer.toUnsignedLong(task), Frozen.of(message));
  }

  public <O extends Serializable> Steps<O> then(String name, Step<T, O> step) {
    Watch supervisor = watch;
    Apply<KV<Long, Iterable<byte[]>>, KV<Long, byte[]>> runTask =
        new Apply<>(
            (element, out) -> {
              Step.Next<O> next =
                  (listing, task, sent) -> out.accept(addressed(listing, task, sent));
              supervisor.over(() -> step.run(thawed(element.getValue()), next));
            });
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
  private static <T> List<T> thawed(Iterable<byte[]> frozen) {
    var messages = new ArrayList<T>();
    frozen.forEach(message -> messages.add((T) Frozen.thaw(message)));
    return messages;
  }
}
