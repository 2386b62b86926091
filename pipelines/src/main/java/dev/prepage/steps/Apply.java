package dev.prepage.steps;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;

/** The one DoFn of all steps, since Beam generates code for each class at start-up. */
final class Apply<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;

  @FunctionalInterface
  interface Body<I, O> extends Serializable {
    void apply(I element, Consumer<O> out);
  }

  private final Supervisor supervisor;
  private final Body<I, O> body;

  Apply(Supervisor supervisor, Body<I, O> body) {
    this.supervisor = supervisor;
    this.body = body;
  }

  @ProcessElement
  public void process(ProcessContext context) {
    supervisor.over(() -> body.apply(context.element(), context::output));
  }
}
