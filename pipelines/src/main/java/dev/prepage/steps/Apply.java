package dev.prepage.steps;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;

/** The one DoFn of all steps, since Beam generates code for each class at start-up. */
final class Apply<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;

  @FunctionalInterface
  interface Body<I, O> extends Serializable {
    void apply(I element, Consumer<O> out);
  }

  private final Packing packing;
  private final byte[] packedBody;
  private transient @Nullable Body<I, O> body;

  Apply(Packing packing, Body<I, O> body) {
    this.packing = packing;
    packedBody = packing.pack(body);
  }

  @ProcessElement
  @SuppressWarnings("unchecked") // It was packed as one.
  public void process(ProcessContext context) {
    if (body == null) {
      body = (Body<I, O>) packing.unpack(packedBody);
    }
    body.apply(context.element(), context::output);
  }
}
