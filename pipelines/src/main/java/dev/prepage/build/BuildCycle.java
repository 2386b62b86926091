package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.runner.Pipelines;
import dev.prepage.runner.Tasks;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One build, from the lease to the clean-up. Only its publish step changes what readers see. */
final class BuildCycle {
  private final long startedNanos = System.nanoTime();
  private final Instant builtAt = Instant.now();
  private final BucketPlanner bucket;
  private final List<Candidate> candidates;
  private final Pipelines pipelines;
  private final Workspace workspace;
  private final BuildListener listener;
  private final Set<String> earlierFolders = new HashSet<>();

  /** Gathered from the listings' threads, since the listener hears notes only on the build's. */
  private final Queue<String> notes = new ConcurrentLinkedQueue<>();

  private ReadReport readReport = ReadReport.NONE;

  BuildCycle(
      BucketPlanner bucket,
      List<Listing> listings,
      Pipelines pipelines,
      Workspace workspace,
      BuildListener listener) {
    this.bucket = bucket;
    this.pipelines = pipelines;
    this.workspace = workspace;
    this.listener = listener;
    EntryTraits traits = bucket.traits();
    candidates =
        listings.stream().map(each -> new Candidate(each, traits, workspace, builtAt)).toList();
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
      each(Phase.VERIFY, candidate -> candidate.publication().verify().ifPresent(notes::add));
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
    publication.cleanUpEarlierBuilds(folder -> removeEarlierFolder(folder, store));
    publication.checkNotHeld();
    candidate.compareSettings(bucket.description());
    candidate.prepareForChanges(store);
  }

  /** A job that lost this listing's lease may still be building its others from the folder. */
  private synchronized void removeEarlierFolder(String folder, PageStore store) {
    if (earlierFolders.add(folder) && !store.isTempFolderInUse(folder)) {
      noteIfFails(TempStore.at(folder)::remove);
    }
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
      announce(Phase.CHECK);
      inTurn(one -> one.checkEntries(read.plans().get(reading.indexOf(one)), read.scan()));
    }
  }

  /** If the listings do not all fit, each must fit beside those before it. */
  private void checkRoom(PageStore store) {
    try {
      store.checkRoom(undecided().stream().map(one -> one.target().meta()).toList());
    } catch (PrepageException notAll) {
      checkRoomInTurn(store);
    }
  }

  private void checkRoomInTurn(PageStore store) {
    var fitting = new ArrayList<StoredMeta>();
    inTurn(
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
            tasksOf(targets),
            workspace.temp(),
            (begin, steps) -> begin.apply(new WriteListings(targets, job, steps)));
    targets.forEach(target -> workspace.temp().discard(target.plan().runFiles()));
    each(one -> one.accept(receipts.get(writing.indexOf(one))));
  }

  private static Tasks tasksOf(List<Target> targets) {
    List<Plan> plans = targets.stream().map(Target::plan).toList();
    return new Tasks(
        plans.stream().mapToInt(Plan::rangeCount).sum(),
        plans.stream().mapToLong(plan -> plan.kept().itemBytes()).max().orElse(0));
  }

  /** Whatever is left, the next build retires. */
  private void retire() {
    List<Candidate> succeeded = candidates.stream().filter(Candidate::hasSucceeded).toList();
    if (!succeeded.isEmpty()) {
      listener.phase(Phase.RETIRE, 0);
      SideBySide.forEach(succeeded, candidate -> candidate.retire().ifPresent(notes::add));
    }
  }

  private void cleanUp() {
    boolean interrupted = Thread.interrupted();
    // Releasing may read the groups from the temp folder, so that goes last.
    SideBySide.forEach(candidates, Candidate::release);
    noteIfFails(bucket::removeFolders);
    passNotesOn();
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
        builtAt,
        Duration.ofNanos(System.nanoTime() - startedNanos));
  }

  private void announce(Phase phase) {
    if (!undecided().isEmpty()) {
      listener.phase(phase, 0);
    }
  }

  private void each(Phase phase, Consumer<Candidate> step) {
    announce(phase);
    each(step);
  }

  /** A step that each undecided listing takes, and can fail, on its own, beside the others. */
  private void each(Consumer<Candidate> step) {
    SideBySide.forEach(undecided(), one -> attempt(List.of(one), () -> step.accept(one)));
    passNotesOn();
  }

  /** The same for a step that only one listing may take at a time. */
  private void inTurn(Consumer<Candidate> step) {
    undecided().forEach(one -> attempt(List.of(one), () -> step.accept(one)));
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
      notes.add("could not finish cleaning up: " + e.getMessage());
    }
  }

  private void passNotesOn() {
    notes.stream().distinct().forEach(listener::note);
    notes.clear();
  }

  private List<Candidate> undecided() {
    return candidates.stream().filter(Candidate::isUndecided).toList();
  }

  private static PrepageException interruption() {
    return PrepageException.failed("the build was interrupted; nothing was published");
  }
}
