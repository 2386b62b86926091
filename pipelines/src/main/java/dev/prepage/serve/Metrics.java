package dev.prepage.serve;

import dev.prepage.store.live.LiveStatus;
import dev.prepage.store.pages.ListingStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts requests, and writes them and the listings' state in Prometheus's text format. */
final class Metrics {
  static final String CONTENT_TYPE = "text/plain;version=0.0.4;charset=utf-8";

  private static final double NANOS_PER_SECOND = 1e9;
  private static final double[] BUCKET_SECONDS = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5};
  private static final String DURATION = "prepage_http_request_duration_seconds";
  private static final String UNSENT = "prepage_http_unsent_bytes";

  private record Gauge(
      String name, String help, Function<ListingStatus, Optional<? extends Number>> value) {
    static Gauge ofLive(String name, String help, Function<LiveStatus, Number> value) {
      return new Gauge(name, help, status -> status.live().map(value));
    }
  }

  private final Map<Integer, LongAdder> byStatus = new ConcurrentSkipListMap<>();
  private final List<LongAdder> byDuration =
      Stream.generate(LongAdder::new).limit(BUCKET_SECONDS.length + 1).toList();
  private final LongAdder totalNanos = new LongAdder();
  private final UnsentBytes unsent;

  Metrics(UnsentBytes unsent) {
    this.unsent = unsent;
  }

  void answered(int status, long nanos) {
    byStatus.computeIfAbsent(status, first -> new LongAdder()).increment();
    int bucket = 0;
    while (bucket < BUCKET_SECONDS.length && nanos > BUCKET_SECONDS[bucket] * NANOS_PER_SECOND) {
      bucket++;
    }
    byDuration.get(bucket).increment();
    totalNanos.add(nanos);
  }

  /** There are no statuses when Redis did not answer. */
  String text(Optional<List<ListingStatus>> statuses, Instant now) {
    var out = new StringBuilder();
    appendRequests(out);
    appendHead(out, UNSENT, "gauge", "The size of the answers that clients have yet to read.");
    out.append(UNSENT + " " + unsent.held() + "\n");
    appendHead(out, "prepage_redis_up", "gauge", "Whether Redis answered this scrape.");
    out.append("prepage_redis_up " + (statuses.isPresent() ? 1 : 0) + "\n");
    for (Gauge gauge : gauges(now)) {
      String name = "prepage_listing_" + gauge.name();
      appendHead(out, name, "gauge", gauge.help());
      for (ListingStatus status : statuses.orElse(List.of())) {
        // A listing's name needs no escaping in a label.
        String series = name + "{listing=\"" + status.listing() + "\"} ";
        gauge.value().apply(status).ifPresent(value -> out.append(series + value + "\n"));
      }
    }
    return out.toString();
  }

  private static List<Gauge> gauges(Instant now) {
    return List.of(
        new Gauge(
            "age_seconds",
            "The time since a build last published the listing or found it unchanged.",
            status -> status.age(now).map(Duration::toSeconds)),
        new Gauge("entries", "The entries that readers see.", ListingStatus::totalEntries),
        new Gauge("pages", "The pages that hold them.", ListingStatus::totalPages),
        new Gauge(
            "published",
            "Whether the listing has a current generation that this release can read.",
            status -> flag(status.current().isPresent())),
        new Gauge("failing", "Whether the last build failed.", status -> flag(status.failing())),
        new Gauge(
            "held",
            "Whether a rollback holds the listing against builds.",
            status -> flag(status.heldSince().isPresent())),
        Gauge.ofLive(
            "changes_since_build",
            "The puts and removals since the last successful build.",
            LiveStatus::sinceBuild),
        Gauge.ofLive(
            "logged_changes", "The keys that the log has a change of.", LiveStatus::changes),
        Gauge.ofLive("max_changes", "The keys that the log takes puts of.", LiveStatus::maxChanges),
        Gauge.ofLive("standing_removals", "The removals in the log.", LiveStatus::removals),
        Gauge.ofLive(
            "unread_messages", "The messages that followers have kept aside.", LiveStatus::unread),
        Gauge.ofLive(
            "follower_gap",
            "Whether a follower missed messages that no build has covered.",
            live -> live.gap() ? 1 : 0),
        new Gauge(
            "follower_lag_seconds",
            "The age of the oldest message that a follower has yet to apply.",
            status -> status.live().flatMap(LiveStatus::lag).map(lag -> lag.toMillis() / 1e3)));
  }

  private void appendRequests(StringBuilder out) {
    appendHead(out, "prepage_http_requests_total", "counter", "Requests answered, by status.");
    byStatus.forEach(
        (status, count) ->
            out.append("prepage_http_requests_total{code=\"" + status + "\"} " + count + "\n"));
    appendHead(out, DURATION, "histogram", "The time from a request's headers to its answer.");
    long count = 0;
    for (int i = 0; i < byDuration.size(); i++) {
      count += byDuration.get(i).sum();
      String bound = i < BUCKET_SECONDS.length ? Double.toString(BUCKET_SECONDS[i]) : "+Inf";
      out.append(DURATION + "_bucket{le=\"" + bound + "\"} " + count + "\n");
    }
    out.append(DURATION + "_sum " + totalNanos.sum() / NANOS_PER_SECOND + "\n");
    out.append(DURATION + "_count " + count + "\n");
  }

  private static void appendHead(StringBuilder out, String name, String type, String help) {
    out.append("# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n");
  }

  private static Optional<Long> flag(boolean set) {
    return Optional.of(set ? 1L : 0L);
  }
}
