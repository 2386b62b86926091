package dev.prepage.steps;

import dev.prepage.temp.TempStore;
import dev.prepage.temp.ValueFile;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PDone;

/**
 * Makes the transforms that turn plain functions into a stage of a pipeline.
 *
 * <p>Between stages there is one element for each listing, {@code KV<Integer, W>}, keyed by the
 * listing's number. A stage {@linkplain #fork forks} it into tasks, {@code KV<TaskId, T>}, runs
 * {@linkplain #each each} on any worker, and {@linkplain #join joins} their results. Beam charges
 * by the element, so one describes a block of entries, and the entries stay in temp files. Every
 * value must be serializable, and must not change once it is sent.
 */
public record Steps(Supervisor supervisor) implements Serializable {
  /** A task that takes all that was sent to it, in no order, and may send to any other. */
  @FunctionalInterface
  public interface MessageStep<I, O> extends Serializable {
    void run(TaskId task, List<I> received, BiConsumer<TaskId, O> send);
  }

  /** Begins with values of the launcher's, each keyed by its index. */
  public <W> PTransform<PBegin, PCollection<KV<Integer, W>>> begin(List<W> values) {
    return begin(IntStream.range(0, values.size()).mapToObj(i -> KV.of(i, values.get(i))));
  }

  /** The same for some of the listings. */
  public <W> PTransform<PBegin, PCollection<KV<Integer, W>>> begin(Stream<KV<Integer, W>> values) {
    List<KV<Integer, W>> all = values.toList();
    return PTransform.compose(
        begin -> byListing(begin.apply(Impulse.create()), (impulse, out) -> all.forEach(out)));
  }

  /** Splits each listing's work into any number of tasks. */
  public <W, T> PTransform<PCollection<KV<Integer, W>>, PCollection<KV<TaskId, T>>> fork(
      SerializableFunction<W, List<T>> split) {
    return PTransform.compose(
        wholes ->
            byTask(
                wholes,
                (whole, out) -> {
                  int number = 0;
                  for (T task : split.apply(whole.getValue())) {
                    out.accept(KV.of(new TaskId(whole.getKey(), number++), task));
                  }
                }));
  }

  /** Spreads tasks over the workers, and gives each one's result. */
  public <T, R> PTransform<PCollection<KV<TaskId, T>>, PCollection<KV<TaskId, R>>> each(
      SerializableFunction<T, R> work) {
    return exchange((task, received, send) -> send.accept(task, work.apply(received.get(0))));
  }

  /** Brings together what was sent to each task, and runs it. */
  public <I, O> PTransform<PCollection<KV<TaskId, I>>, PCollection<KV<TaskId, O>>> exchange(
      MessageStep<I, O> work) {
    return PTransform.compose(
        sent ->
            byTask(
                sent.apply(GroupByKey.create()),
                (task, out) ->
                    work.run(
                        task.getKey(),
                        StreamSupport.stream(task.getValue().spliterator(), false).toList(),
                        (to, value) -> out.accept(KV.of(to, value)))));
  }

  /** Combines each whole with the results of its tasks, if it had any, in their order. */
  public <W, R, O> PTransform<PCollection<KV<TaskId, R>>, PCollection<KV<Integer, O>>> join(
      PCollection<KV<Integer, W>> wholes, SerializableBiFunction<W, List<R>, O> combine) {
    return PTransform.compose(
        results ->
            PCollectionList.of(parts("Wholes", wholes, JoinParts::ofWhole))
                .and(parts("Results", results, JoinParts::ofResult))
                .apply(Flatten.pCollections())
                .apply(GroupByKey.create())
                .apply("Combine", map(parts -> JoinParts.combine(parts, combine))));
  }

  /** Changes each listing's element. */
  public <W, O> PTransform<PCollection<KV<Integer, W>>, PCollection<KV<Integer, O>>> map(
      SerializableFunction<W, O> change) {
    return PTransform.compose(
        wholes ->
            byListing(
                wholes,
                (whole, out) -> out.accept(KV.of(whole.getKey(), change.apply(whole.getValue())))));
  }

  /** Ends a pipeline by leaving each listing's element where the launcher looks for it. */
  public <W extends Serializable> PTransform<PCollection<KV<Integer, W>>, PDone> save(
      List<ValueFile<W>> files, TempStore temp) {
    return PTransform.compose(
        wholes -> {
          byListing(wholes, (whole, out) -> files.get(whole.getKey()).save(whole.getValue(), temp));
          return PDone.in(wholes.getPipeline());
        });
  }

  /** For the output of a DoFn that makes tasks' results by itself. */
  public static <R> Coder<KV<TaskId, R>> taskCoder() {
    return KvCoder.of(TaskId.CODER, valueCoder());
  }

  private <I, O> PCollection<KV<Integer, O>> byListing(
      PCollection<I> input, Apply.Body<I, KV<Integer, O>> body) {
    return input
        .apply(ParDo.of(new Apply<>(supervisor, body)))
        .setCoder(KvCoder.of(VarIntCoder.of(), valueCoder()));
  }

  private <I, O> PCollection<KV<TaskId, O>> byTask(
      PCollection<I> input, Apply.Body<I, KV<TaskId, O>> body) {
    return input.apply(ParDo.of(new Apply<>(supervisor, body))).setCoder(taskCoder());
  }

  private <I> PCollection<KV<Integer, KV<Integer, byte[]>>> parts(
      String name, PCollection<I> input, Apply.Body<I, KV<Integer, KV<Integer, byte[]>>> body) {
    return input.apply(name, ParDo.of(new Apply<>(supervisor, body))).setCoder(JoinParts.CODER);
  }

  @SuppressWarnings("unchecked") // Java's serialization records each value's class.
  static <T> Coder<T> valueCoder() {
    return (Coder<T>) SerializableCoder.of(Serializable.class);
  }
}
