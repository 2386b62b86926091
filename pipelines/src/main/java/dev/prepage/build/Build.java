package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.runner.Pipelines;
import dev.prepage.runs.Sizes;
import dev.prepage.runs.Workspace;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Connecting;
import dev.prepage.store.source.Source;
import dev.prepage.temp.TempNames;
import dev.prepage.temp.TempStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Builds listings from one read of a bucket, and publishes them.
 *
 * <pre>{@code
 * Build.from(FileSource.of(List.of("posts.jsonl")))
 *     .listing(Listing.named("posts").key("id").sort("updated_at").build())
 *     .into(PageStoreAddress.of("redis://127.0.0.1:6379", "prepage"))
 *     .run()
 *     .orThrow();
 * }</pre>
 *
 * <p>A build can be run again and again. It is not thread-safe.
 */
public final class Build {
  private final EntryInput input;
  private final List<Listing> listings = new ArrayList<>();
  private @Nullable PageStoreAddress address;
  private @Nullable String tempLocation;
  private Runner runner = Runner.DIRECT;
  private List<String> beamOptions = List.of();
  private BuildListener listener = new BuildListener() {};
  private @Nullable Sizes sizes;

  private Build(EntryInput input) {
    this.input = input;
  }

  /** Reads a bucket of files or of a store, such as a {@code FileSource}. */
  public static Build from(Source source) {
    return new Build(new SourceInput(source));
  }

  /**
   * Reads the bounded output of the caller's own transform. That has no order, so of entries with
   * one key that nothing else tells apart, the one whose JSON has the greatest hash stays.
   */
  public static Build from(
      PTransform<PBegin, PCollection<BucketEntry>> transform, EntryTraits traits) {
    return new Build(new TransformInput(transform, traits));
  }

  /** Adds a listing. Each is checked and published on its own. */
  public Build listing(Listing listing) {
    if (listings.stream().anyMatch(other -> other.name().equals(listing.name()))) {
      throw PrepageException.usage("two listings are named " + listing.name());
    }
    RejectsFiles.check(listing, listings, input::reads);
    listings.add(listing);
    return this;
  }

  /** The Redis that gets the pages. */
  public Build into(PageStoreAddress address) {
    this.address = address;
    return this;
  }

  /** A folder or a Beam file system URI, under which the build keeps a copy of the bucket. */
  public Build tempLocation(String tempLocation) {
    this.tempLocation = tempLocation;
    return this;
  }

  /** The Beam runner of the pipelines: by default the direct one, in this JVM. */
  public Build runner(Runner runner) {
    this.runner = runner;
    return this;
  }

  /** Beam's own options, such as {@code --flinkMaster=host:8081}. */
  public Build beamOptions(List<String> beamOptions) {
    this.beamOptions = List.copyOf(beamOptions);
    return this;
  }

  /** Hears of phases, progress and notes. By default nobody does. */
  public Build listener(BuildListener listener) {
    this.listener = listener;
    return this;
  }

  Build sizes(Sizes sizes) {
    this.sizes = sizes;
    return this;
  }

  /**
   * Builds and publishes. A listing that fails stays as it was, and its report says why.
   * Interrupting the thread stops the build, which cleans up first.
   *
   * @throws PrepageException if the build cannot begin, or is interrupted before it publishes
   */
  public BuildReport run() {
    if (address == null) {
      throw PrepageException.usage("name the Redis to publish to, with into()");
    }
    PageStoreAddress into = address;
    try (var store = new Connecting<>(() -> PageStore.open(into), PageStore::close)) {
      return inCycle(cycle -> cycle.publishTo(store.get(), into));
    }
  }

  /** Reads and checks the bucket, and reports each listing's first page. Needs no Redis. */
  public BuildReport dryRun() {
    return inCycle(BuildCycle::preview);
  }

  private BuildReport inCycle(Function<BuildCycle, BuildReport> work) {
    if (listings.isEmpty()) {
      throw PrepageException.usage("name a listing to build, with listing()");
    }
    // A file may have come since the listing was added.
    listings.forEach(listing -> RejectsFiles.check(listing, List.of(), input::reads));
    try (Pipelines pipelines =
        runner == Runner.FLINK
            ? Pipelines.onFlink(beamOptions, tempLocation != null, listener::advanced)
            : Pipelines.direct(beamOptions, listener::advanced)) {
      var workspace =
          new Workspace(
              TempStore.under(tempLocation == null ? TempNames.defaultParent() : tempLocation),
              sizes == null ? pipelines.sizes() : sizes);
      Optional<String> pagePrefix = Optional.ofNullable(address).map(PageStoreAddress::prefix);
      var planner = new BucketPlanner(input, pagePrefix, pipelines, workspace, listener);
      return work.apply(new BuildCycle(planner, listings, pipelines, workspace, listener));
    }
  }
}
