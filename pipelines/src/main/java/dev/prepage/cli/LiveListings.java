package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The listings that put, remove and follow work on: the one named, or a job file's live ones. */
final class LiveListings {
  private LiveListings() {}

  static List<String> names(ListingChoice choice, @Nullable String name) {
    List<String> named = choice.names(name);
    if (!choice.isJob()) {
      return named;
    }
    List<String> live =
        choice.listingsOfJob().stream().filter(Listing::live).map(Listing::name).toList();
    if (live.isEmpty()) {
      throw PrepageException.usage(
          "none of the job's listings (" + String.join(", ", named) + ") has live: true");
    }
    return live;
  }

  /** With {@code --job}, every argument is an operand; otherwise the first names the listing. */
  static List<String> namesIn(ListingChoice choice, List<String> arguments) {
    return names(choice, choice.isJob() || arguments.isEmpty() ? null : arguments.get(0));
  }

  static List<String> operandsIn(ListingChoice choice, List<String> arguments) {
    return arguments.stream().skip(choice.isJob() ? 0 : 1).toList();
  }
}
