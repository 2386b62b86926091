package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.runner.Pipelines;
import dev.prepage.runs.Workspace;
import dev.prepage.store.live.LiveBuild;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.pages.Publication;
import dev.prepage.store.pages.Sharing;
import dev.prepage.temp.TempStore;
import dev.prepage.write.Receipt;
import dev.prepage.write.Target;
import dev.prepage.write.WriteJob;
import dev.prepage.write.WriteListings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One build, from the lease to the clean-up. Only its publish step changes what readers see. */
final class BuildCycle {
  private final long startedNanos = System.nanoTime();
  private final BucketReader bucket;
  private final List<Candidate> candidates;
  private final Pipelines pipelines;
  private final Workspace workspace;
  private final BuildListener listener;
  private ReadReport readReport = ReadReport.NONE;

  BuildCycle(
      BucketReader bucket,
      List<Listing> listings,
      Pipelines pipelines,
      Workspace workspace,
      BuildListener listener) {
    this.bucket = bucket;
    this.pipelines = pipelines;
    this.workspace = workspace;
    this.listener = listener;
    Instant now = Instant.now();
    EntryTraits traits = bucket.traits();
    candidates =
        listings.stream().map(each -> new Candidate(each, traits, workspace, now)).toList();
    listings.forEach(each -> LiveBuild.checkRewindIsKnown(each, bucket.isStore()));
  }

  BuildReport publishTo(PageStore store, PageStoreAddress address) {
    try {
      each(candidate -> begin(candidate, store));
      together(this::planAndCheckEntries);
      each(Candidate::compareWithCurrent);
      each(Candidate::chooseWhatToShare);
      checkRoom(store);
      each(Candidate::recordFootprint);
      together(writing -> write(writing, address));
      verify();
      each(Phase.PUBLISH, Candidate::publish);
      retire();
    } catch (RuntimeException | Error unexpected) {
      var failure = PrepageException.failed("the build failed: " + unexpected, unexpected);
      undecided().forEach(candidate -> candidate.fail(failure));
      throw unexpected;
    } finally {
      cleanUp();
    }
    return report();
  }

  BuildReport preview() {
    try {
      together(this::planAndCheckEntries);
      each(Candidate::preview);
    } finally {
      cleanUp();
    }
    return report();
  }

  private void begin(Candidate candidate, PageStore store) {
    candidate.takeLease(store, this::stopIfNoLeaseIsLeft);
    Publication publication = candidate.publication();
    publication.cleanUpEarlierBuilds(folder -> noteIfFails(TempStore.at(folder)::remove));
    publication.checkNotHeld();
    candidate.prepareForChanges(store);
  }

  private void stopIfNoLeaseIsLeft() {
    List<Optional<PrepageException>> losses =
        undecided().stream().map(Candidate::leaseLoss).toList();
    if (losses.stream().allMatch(Optional::isPresent)) {
      losses.stream().flatMap(Optional::stream).findFirst().ifPresent(pipelines::stop);
    }
  }

  private void planAndCheckEntries(List<Candidate> reading) {
    try (BucketRead read =
        bucket.read(found -> reading.stream().map(one -> one.rulesFor(found)).toList())) {
      read.plans().forEach(plan -> workspace.temp().discard(plan.spentFiles()));
      readReport = read.report();
      each(
          Phase.CHECK,
          one -> one.checkEntries(read.plans().get(reading.indexOf(one)), read.scan()));
    }
  }

  /** Each listing must fit beside those before it. */
  private void checkRoom(PageStore store) {
    var fitting = new ArrayList<GenerationMeta>();
    each(
        candidate -> {
          candidate.checkRoom(store, fitting);
          fitting.add(candidate.target().meta());
        });
  }

  private void write(List<Candidate> writing, PageStoreAddress address) {
    List<Target> targets = writing.stream().map(Candidate::target).toList();
    listener.phase(Phase.WRITE, targets.stream().mapToLong(target -> target.plan().pages()).sum());
    var sharing = new HashMap<String, Sharing>();
    writing.forEach(one -> sharing.put(one.target().meta().listing(), one.sharing()));
    Set<String> indexed =
        targets.stream()
            .map(target -> target.plan().listing())
            .filter(Listing::indexed)
            .map(Listing::name)
            .collect(Collectors.toSet());
    var job = new WriteJob(address, workspace, sharing, indexed);
    List<Receipt> receipts =
        pipelines.run(
            targets.size(),
            targets.stream().mapToInt(target -> target.plan().rangeCount()).sum(),
            workspace.temp(),
            (begin, steps) -> begin.apply(new WriteListings(targets, job, steps)));
    targets.forEach(target -> workspace.temp().discard(target.plan().runFiles()));
    each(one -> one.accept(receipts.get(writing.indexOf(one))));
  }

  private void verify() {
    var warnings = new LinkedHashSet<String>();
    each(Phase.VERIFY, candidate -> candidate.publication().verify().ifPresent(warnings::add));
    warnings.forEach(listener::note);
  }

  /** Whatever is left, the next build retires. */
  private void retire() {
    List<Candidate> succeeded = candidates.stream().filter(Candidate::hasSucceeded).toList();
    if (!succeeded.isEmpty()) {
      listener.phase(Phase.RETIRE, 0);
      succeeded.forEach(candidate -> candidate.retire().ifPresent(listener::note));
    }
  }

  private void cleanUp() {
    boolean interrupted = Thread.interrupted();
    // Releasing may read the groups from the temp folder, so that goes last.
    candidates.forEach(Candidate::release);
    noteIfFails(bucket::removeFolders);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private BuildReport report() {
    if (Thread.currentThread().isInterrupted()
        && candidates.stream().noneMatch(Candidate::hasSucceeded)) {
      throw interruption();
    }
    return new BuildReport(
        candidates.stream().map(Candidate::report).toList(),
        readReport,
        Duration.ofNanos(System.nanoTime() - startedNanos));
  }

  private void each(Phase phase, Consumer<Candidate> step) {
    if (!undecided().isEmpty()) {
      listener.phase(phase, 0);
      each(step);
    }
  }

  /** A step that each undecided listing takes, and can fail, on its own. */
  private void each(Consumer<Candidate> step) {
    undecided().forEach(candidate -> attempt(List.of(candidate), () -> step.accept(candidate)));
  }

  /** A step that the undecided listings take, and can fail, together. */
  private void together(Consumer<List<Candidate>> step) {
    undecided().forEach(candidate -> candidate.leaseLoss().ifPresent(candidate::fail));
    List<Candidate> all = undecided();
    if (!all.isEmpty()) {
      attempt(all, () -> step.accept(all));
    }
  }

  private static void attempt(List<Candidate> concerned, Runnable step) {
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw interruption();
      }
      step.run();
    } catch (PrepageException e) {
      PrepageException cause = Thread.currentThread().isInterrupted() ? interruption() : e;
      concerned.forEach(candidate -> candidate.fail(candidate.leaseLoss().orElse(cause)));
    }
  }

  private void noteIfFails(Runnable housekeeping) {
    try {
      housekeeping.run();
    } catch (PrepageException e) {
      listener.note("could not finish cleaning up: " + e.getMessage());
    }
  }

  private List<Candidate> undecided() {
    return candidates.stream().filter(Candidate::isUndecided).toList();
  }

  private static PrepageException interruption() {
    return PrepageException.failed("the build was interrupted; nothing was published");
  }
}
