package dev.prepage.build;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Replayed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a build did with one listing.
 *
 * @param generation the one that readers now see, unless the build failed or was a dry run
 * @param changes what became of the changes of a live listing that was built
 * @param changedSettings how the source and the options differ from the last successful build's
 * @param duplicateRule which of the entries with one key stayed
 * @param firstRejects the place and cause of the first few unreadable entries
 * @param warnings what may be a mistake, and did not stop the build
 * @param firstPage of a dry run
 * @param failure why the outcome is {@link Outcome#FAILED}
 */
public record ListingReport(
    String listing,
    Outcome outcome,
    @Nullable String generation,
    long pages,
    long groups,
    Counts counts,
    StoredBytes bytes,
    @Nullable Replayed changes,
    List<String> changedSettings,
    String duplicateRule,
    List<String> firstRejects,
    List<String> warnings,
    @Nullable String firstPage,
    @Nullable PrepageException failure) {}
