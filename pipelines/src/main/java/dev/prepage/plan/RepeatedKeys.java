package dev.prepage.plan;

import dev.prepage.model.Bytes;
import dev.prepage.model.entry.Observations;
import dev.prepage.runs.HashedRecords;
import dev.prepage.runs.Run;
import dev.prepage.runs.Shard;
import dev.prepage.steps.Step.Next;
import dev.prepage.temp.Stored;
import dev.prepage.temp.TempOutput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps that leave one entry for each key. They read keys alone, and leave a mask per run. */
record RepeatedKeys(PlanJob job) implements Serializable {
  /** Stands for no run, in the message that keeps the steps going when no key repeats. */
  private static final int NONE = -1;

  record ShardTask(Stored<Survey> survey, List<Shard> shards) implements Serializable {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Losers(Stored<Survey> survey, int listing, int run, int maskBytes, int[] marks)
      implements Serializable {}

  record Mask(
      Stored<Survey> survey,
      int run,
      @Nullable String file,
      long all,
      long filtered,
      long ungrouped)
      implements Serializable {}

  void shard(Iterable<Sorted> results, Next<ShardTask> next) {
    Survey survey = Survey.of(results, job.sizes());
    Stored<Survey> stored = Stored.of(survey, job.temp());
    List<Shard> shards = Shard.split(survey.keyBytes() / job.sizes().shardBytes());
    int tasks = Math.min(shards.size(), job.sizes().mostTasks());
    for (int task = 0; task < tasks; task++) {
      List<Shard> share =
          shards.subList(task * shards.size() / tasks, (task + 1) * shards.size() / tasks);
      next.send(survey.listing(), task, new ShardTask(stored, List.copyOf(share)));
    }
  }

  void findLosers(Iterable<ShardTask> tasks, Next<Losers> next) {
    ShardTask task = tasks.iterator().next();
    Survey survey = task.survey.load(job.temp());
    int listing = survey.listing();
    List<Run> runs = survey.keyBytes() == 0 ? List.of() : survey.runs();
    var losers =
        new EntryMarks(
            (run, marks) ->
                next.send(
                    listing,
                    run,
                    new Losers(task.survey, listing, run, runs.get(run).maskBytes(), marks)));
    int shards = task.shards.get(0).count();
    long entries = runs.stream().mapToLong(Run::entries).sum();
    var claims =
        new KeyClaims(losers, (int) (entries / shards), (int) (survey.keyBytes() / shards));
    for (Shard shard : task.shards) {
      job.watch().advance(0);
      readClaims(runs, shard, claims);
      claims.clear();
    }
    losers.flush();
    next.send(listing, NONE, new Losers(task.survey, listing, NONE, 0, new int[0]));
  }

  private void readClaims(List<Run> runs, Shard shard, KeyClaims claims) {
    var scratch = new Bytes();
    for (int i = 0; i < runs.size(); i++) {
      int run = i;
      HashedRecords.read(
          job.temp(),
          Objects.requireNonNull(runs.get(run).keys()),
          shard,
          scratch,
          (hash, bytes, offset, length) -> claims.add(run, hash, bytes, offset, length));
    }
  }

  void mask(Iterable<Losers> batches, Next<Mask> next) {
    var union = new EntryMarks.Union();
    batches.forEach(batch -> union.add(batch.marks));
    Losers any = batches.iterator().next();
    String file = null;
    if (any.run != NONE) {
      try (TempOutput out = job.temp().create("mask")) {
        out.write(Arrays.copyOf(union.entries.toByteArray(), any.maskBytes), 0, any.maskBytes);
        file = out.file();
      }
    }
    next.gather(
        any.listing,
        new Mask(
            any.survey,
            any.run,
            file,
            union.entries.cardinality(),
            union.tagged[KeyClaims.FILTERED],
            union.tagged[KeyClaims.UNGROUPED]));
  }

  /** The survey with its runs masked, and each loser counted as a duplicate and as nothing else. */
  Survey resolved(Iterable<Mask> masks) {
    Survey survey = masks.iterator().next().survey.load(job.temp());
    var runs = new ArrayList<>(survey.runs());
    var intake = new Intake(new Observations());
    intake.add(survey.intake());
    for (Mask mask : masks) {
      if (mask.file != null) {
        runs.set(mask.run, runs.get(mask.run).masked(mask.file));
        intake.duplicates += mask.all;
        intake.filtered -= mask.filtered;
        intake.ungrouped -= mask.ungrouped;
      }
    }
    return new Survey(survey.listing(), intake, runs, survey.bounds(), survey.keyBytes());
  }
}
