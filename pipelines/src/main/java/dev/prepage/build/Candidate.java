package dev.prepage.build;

import static java.util.Objects.requireNonNull;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.entry.Findings;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.runs.Workspace;
import dev.prepage.store.live.Handover;
import dev.prepage.store.live.LiveBuild;
import dev.prepage.store.pages.GenerationSizes;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.Publication;
import dev.prepage.store.pages.Sharing;
import dev.prepage.store.source.Scan;
import dev.prepage.write.PageAssembler;
import dev.prepage.write.Receipt;
import dev.prepage.write.Target;
import dev.prepage.write.TargetRange;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One listing on its way through the build cycle, until it has an outcome. */
final class Candidate {
  private static final String DRY_RUN_GENERATION = "dry-run";

  private final Listing listing;
  private final Workspace workspace;
  private final Instant builtAt;
  private EntryRules rules;
  private @Nullable Publication publication;
  private @Nullable LiveBuild changes;
  private @Nullable Handover handover;
  private @Nullable Target target;
  private volatile @Nullable Outcome outcome;
  private volatile @Nullable PrepageException leaseLoss;
  private @Nullable String generation;
  private @Nullable String firstPage;
  private @Nullable PrepageException failure;
  private Sharing sharing = Sharing.NOTHING;
  private long writtenBytes;
  private long sharedBytes;
  private Counts counts = Counts.NONE;
  private @Nullable BuildSettings newSettings;
  private List<String> changedSettings = List.of();
  private List<String> firstRejects = List.of();
  private List<String> warnings = List.of();

  Candidate(Listing listing, EntryTraits traits, Workspace workspace, Instant builtAt) {
    this.listing = listing;
    this.workspace = workspace;
    this.builtAt = builtAt;
    rules = new EntryRules(listing, traits, builtAt);
  }

  /** A scan may find that the entries have less than their source allowed. */
  EntryRules rulesFor(Optional<EntryTraits> found) {
    found.ifPresent(traits -> rules = new EntryRules(listing, traits, builtAt));
    return rules;
  }

  Target target() {
    return requireNonNull(target);
  }

  Publication publication() {
    return requireNonNull(publication);
  }

  boolean isUndecided() {
    return outcome == null;
  }

  boolean hasSucceeded() {
    return outcome == Outcome.PUBLISHED || outcome == Outcome.UNCHANGED;
  }

  Optional<PrepageException> leaseLoss() {
    return Optional.ofNullable(leaseLoss);
  }

  /** The listener runs on another thread. */
  void takeLease(PageStore store, Runnable onLoss) {
    publication = store.begin(listing.name(), workspace.temp().location());
    publication.onLeaseLost(
        loss -> {
          leaseLoss = loss;
          onLoss.run();
        });
  }

  void compareSettings(String source) {
    BuildSettings settings = BuildSettings.of(listing, source);
    Optional<BuildSettings> earlier = publication().settings().flatMap(BuildSettings::read);
    changedSettings = earlier.map(settings::changesSince).orElse(List.of());
    newSettings = earlier.equals(Optional.of(settings)) ? null : settings;
  }

  /** The horizon of a live listing counts from this call. */
  void prepareForChanges(PageStore store) {
    changes = new LiveBuild(store.access(listing.name()), listing);
  }

  /** Where no entry or only one has a sort value, the source is asked whether it knows why. */
  void checkEntries(Plan plan, Scan scan) {
    counts = PlannedTotals.counts(plan);
    boolean doubtful = counts.read() - counts.rejected() - counts.withoutSortValue() <= 1;
    try {
      checkAndPlan(plan, scan);
    } catch (PrepageException e) {
      throw doubtful ? SourceAdvice.addTo(e, scan, rules.mainSortField()) : e;
    }
    if (doubtful) {
      warnings =
          Stream.concat(warnings.stream(), scan.advice(rules.mainSortField()).stream()).toList();
    }
  }

  private void checkAndPlan(Plan plan, Scan scan) {
    var rejects = new Rejects(plan.account(), scan);
    firstRejects = rejects.first();
    listing.rejects().ifPresent(file -> rejects.writeTo(file, workspace.temp()));
    if (plan.account().cutShort()) {
      // Part of a bucket cannot show that no entry has a field.
      Checks.fewEnoughRejects(listing, plan.account(), firstRejects);
    }
    // A mistyped key field rejects every entry, so it is named before the rejects are.
    Ordering ordering = plan.account().observations().verdict(rules);
    warnings = plan.account().observations().warnings(rules);
    Checks.fewEnoughRejects(listing, plan.account(), firstRejects);
    Checks.notEmpty(
        listing,
        counts,
        scan,
        () -> publication == null ? Optional.empty() : publication.current());
    Checks.kindIsKnownIfLive(listing, ordering);
    if (changes != null) {
      Findings findings = plan.account().observations().findings(rules);
      handover = changes.handover(rules.traits(), findings, scan.writtenAt());
      publication().handOverBy(handover);
    }
    String id = publication == null ? DRY_RUN_GENERATION : publication.generation();
    target =
        new Target(PlannedTotals.meta(plan, rules, ordering, id, builtAt, workspace.temp()), plan);
  }

  void compareWithCurrent() {
    Optional<StoredMeta> current = publication().current();
    if (current.isEmpty()) {
      return;
    }
    if (current.get().digest().equals(target().meta().digest())
        && current.get().compact() == listing.compact()
        && !listing.rewrites()
        && publication().confirmUnchanged()) {
      sharedBytes =
          listing.compact()
              ? GenerationSizes.written(current.get()) + GenerationSizes.shared(current.get())
              : 0;
      generation = current.get().generation();
      outcome = Outcome.UNCHANGED;
    } else {
      long withdrawn = current.get().live() ? requireNonNull(changes).withdrawn() : 0;
      Checks.notShrunken(listing, target().meta(), current.get(), withdrawn);
    }
  }

  /** A compact generation's size is known only once it is written, so until then it has a guess. */
  void chooseWhatToShare() {
    if (listing.compact()) {
      sharing = listing.rewrites() || publication == null ? Sharing.NOTHING : publication.sharing();
      target =
          new Target(
              CompactEstimate.of(target(), sharing.bytes(), workspace.temp()), target().plan());
    }
  }

  Sharing sharing() {
    return sharing;
  }

  /** Refuses unless it fits beside the others, and then says what the compact layout would need. */
  void checkRoom(PageStore store, List<StoredMeta> others) {
    try {
      store.checkRoom(Stream.concat(others.stream(), Stream.of(target().meta())).toList());
    } catch (PrepageException e) {
      if (listing.compact() || e.kind() != PrepageException.Kind.REFUSED) {
        throw e;
      }
      throw PrepageException.refused(
          e.getMessage()
              + ". With --compact, "
              + listing.name()
              + " would need about "
              + store.roomFor(CompactEstimate.of(target(), 0, workspace.temp())));
    }
  }

  void recordFootprint() {
    publication().record(target().meta(), target().plan().directory(workspace.temp()));
  }

  void accept(Receipt receipt) {
    receipt.reconcile(target().plan());
    writtenBytes = GenerationSizes.written(receipt.meta());
    sharedBytes = GenerationSizes.shared(receipt.meta());
    if (listing.compact()) {
      target = new Target(receipt.meta(), target().plan());
      recordFootprint();
    }
  }

  void publish() {
    publication().publish();
    generation = publication().generation();
    outcome = Outcome.PUBLISHED;
  }

  /** Returns what could not be done. Fails the listing if Redis has lost its publication. */
  Optional<String> retire() {
    if (newSettings != null) {
      publication().noteSettings(newSettings.document());
    }
    Optional<String> undone = publication().retire(listing.keep());
    if (outcome == Outcome.PUBLISHED) {
      try {
        publication().confirmPublished();
      } catch (PrepageException e) {
        fail(e);
        return Optional.empty();
      }
    }
    return undone;
  }

  void preview() {
    for (int range = 0; range < target().plan().rangeCount() && firstPage == null; range++) {
      var pages = new PageAssembler(TargetRange.of(target(), range), workspace);
      firstPage = pages.next() ? pages.page().toString() : null;
    }
    chooseWhatToShare();
    writtenBytes = GenerationSizes.written(target().meta());
    outcome = Outcome.DRY_RUN;
  }

  void fail(PrepageException cause) {
    failure = cause;
    generation = null;
    outcome = Outcome.FAILED;
  }

  /** Removes what an unpublished generation wrote, and gives up the lease. */
  void release() {
    if (publication != null) {
      try (Publication held = publication) {
        if (failure != null) {
          held.fail(failure);
        }
      }
    }
  }

  ListingReport report() {
    return new ListingReport(
        listing.name(),
        requireNonNull(outcome),
        generation,
        target == null ? 0 : target.plan().pages(),
        target == null ? 0 : target.plan().groups(),
        counts,
        outcome == Outcome.FAILED
            ? new StoredBytes(listing.compact(), 0, 0, 0)
            : new StoredBytes(
                listing.compact(),
                writtenBytes,
                sharedBytes,
                publication == null ? 0 : publication.heldBytes()),
        handover == null || !hasSucceeded() ? null : handover.replayed().orElse(null),
        changedSettings,
        rules.duplicateRule(),
        firstRejects,
        warnings,
        firstPage,
        failure);
  }
}
