package dev.prepage.build;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.store.source.Scan;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The checks on a listing's entries. Each refusal gives its figures, and what to do. */
final class Checks {
  private static final String EMPTY_AND_SHRUNKEN = "--allow-empty with --allow-shrink";

  private Checks() {}

  static void fewEnoughRejects(Listing listing, ReadAccount account, List<String> firstRejects) {
    if (listing.maxRejects().allows(account.rejected(), account.read())) {
      return;
    }
    String figures =
        "%s%s of %s entries could not be read, and --max-rejects allows %s"
            .formatted(
                account.cutShort() ? "at least " : "",
                account.rejected(),
                account.read(),
                listing.maxRejects());
    String advice =
        listing
            .rejects()
            .map(file -> file + " lists them all")
            .orElse("--rejects FILE lists them all");
    throw PrepageException.refused(
        figures
            + ":\n  "
            + String.join("\n  ", firstRejects)
            + "\nFix them or raise --max-rejects; "
            + advice);
  }

  static void notEmpty(
      Listing listing, Counts counts, Scan scan, Supplier<Optional<StoredMeta>> current) {
    if (counts.kept() > 0 || listing.allowsEmpty()) {
      return;
    }
    String why =
        counts.read() == 0
            ? scan.whyEmpty().orElse("the bucket has no entries; check its name")
            : "none of the %s entries read is left to list (%s rejected, %s filtered, %s in no group)"
                .formatted(counts.read(), counts.rejected(), counts.filtered(), counts.ungrouped());
    boolean shrinks =
        !listing.allowsShrink()
            && current
                .get()
                .filter(
                    now -> now.totalEntries() > 0 || isUnderHalf(counts.read(), now.entriesRead()))
                .isPresent();
    throw PrepageException.refused(
        why
            + ". "
            + (shrinks ? EMPTY_AND_SHRUNKEN : "--allow-empty")
            + " publishes an empty listing");
  }

  /** Puts would otherwise be left to guess whether a value is a time, a number or text. */
  static void kindIsKnownIfLive(Listing listing, Ordering ordering) {
    if (listing.live() && ordering.fields().stream().allMatch(field -> field.kind() == null)) {
      throw PrepageException.refused(
          "no entry has a sort value, so a live listing cannot tell what to expect of its puts:"
              + " say so with --sort-as time, number or text");
    }
  }

  /** Entries that a live listing's changes have withdrawn are not missing. */
  static void notShrunken(Listing listing, StoredMeta next, StoredMeta current, long withdrawn) {
    if (!listing.allowsShrink()) {
      String remedy = next.totalEntries() == 0 ? EMPTY_AND_SHRUNKEN : "--allow-shrink";
      atLeastHalf("read", next.entriesRead(), current.entriesRead() - withdrawn, remedy);
      atLeastHalf("listed", next.totalEntries(), current.totalEntries() - withdrawn, remedy);
    }
  }

  private static boolean isUnderHalf(long next, long current) {
    return next * 2 < current;
  }

  private static void atLeastHalf(String what, long next, long current, String remedy) {
    if (isUnderHalf(next, current)) {
      throw PrepageException.refused(
          ("the listing has shrunk: %s entries %s, under half of the current generation's %s."
                  + " Check that the source is complete; %s publishes anyway")
              .formatted(next, what, current, remedy));
    }
  }
}
