package dev.prepage.serve;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Every path that the server answers. {@code openapi.json} describes them. */
final class Routes {
  private static final String LISTING = "/listings/";

  private final ListingRoutes listings;
  private final StatusRoutes statuses;
  private final StaticFiles files = new StaticFiles();

  Routes(ListingRoutes listings, StatusRoutes statuses) {
    this.listings = listings;
    this.statuses = statuses;
  }

  CompletableFuture<Reply> answer(String path, Query query) {
    if (path.startsWith(LISTING) && path.length() > LISTING.length()) {
      return ofListing(path, path.substring(LISTING.length()).split("/", -1), query);
    }
    return switch (path) {
      case "/listings", LISTING -> withoutParameters(query, statuses::all);
      case "/health" -> withoutParameters(query, statuses::health);
      case "/metrics" -> withoutParameters(query, statuses::metrics);
      default -> completedFuture(files.at(path).orElseThrow(() -> unknown(path)));
    };
  }

  private CompletableFuture<Reply> ofListing(String path, String[] segments, Query query) {
    String name = segments[0];
    return switch (segments.length) {
      case 1 -> withoutParameters(query, () -> statuses.one(name));
      case 2 ->
          switch (segments[1]) {
            case "pages" -> listings.pageAt(name, query);
            case "entries" -> listings.entries(name, query);
            case "groups" -> listings.groups(name, "groups/", 1, query);
            case "locate" -> listings.locate(name, query);
            default -> throw unknown(path);
          };
      case 3 ->
          switch (segments[1]) {
            case "pages" -> listings.page(name, Query.number("a page", segments[2]), query);
            case "groups" -> listings.groups(name, "", Query.number("a page", segments[2]), query);
            default -> throw unknown(path);
          };
      default -> throw unknown(path);
    };
  }

  private static CompletableFuture<Reply> withoutParameters(
      Query query, Supplier<CompletableFuture<Reply>> route) {
    query.allowOnly();
    return route.get();
  }

  private static PrepageException unknown(String path) {
    return PrepageException.notFound(
        "there is nothing at " + path + ": try /listings, or see /openapi.json");
  }
}
