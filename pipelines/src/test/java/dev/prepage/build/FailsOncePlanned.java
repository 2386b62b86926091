package dev.prepage.build;

import dev.prepage.store.redis.Eventually;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Gives one good entry, and has another branch that fails after the plan is saved. */
final class FailsOncePlanned extends PTransform<PBegin, PCollection<BucketEntry>> {
  private static final long serialVersionUID = 1;

  private final String tempLocation;

  FailsOncePlanned(String tempLocation) {
    this.tempLocation = tempLocation;
  }

  @Override
  public PCollection<BucketEntry> expand(PBegin begin) {
    begin.apply(Impulse.create()).apply(Filter.by((byte[] impulse) -> failOncePlanned()));
    return begin.apply(Create.of(new BucketEntry(List.of(), "{\"id\":1,\"n\":1}", null)));
  }

  private boolean failOncePlanned() {
    Eventually.holds("the plan is saved", this::isPlanned);
    throw new IllegalStateException("a late failure");
  }

  private boolean isPlanned() {
    return Stream.of(new File(tempLocation).listFiles())
        .flatMap(folder -> Stream.of(folder.list()))
        .anyMatch(file -> file.startsWith("result"));
  }
}
