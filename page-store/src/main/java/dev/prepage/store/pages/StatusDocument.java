package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.LiveStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Statuses as JSON. Every field is always there, and null where it does not apply. */
public enum StatusDocument {
  /** For the operator. */
  FULL,
  /** Without the builder's host and a failure's message, which can quote entries and paths. */
  PUBLIC;

  public String write(List<ListingStatus> statuses, Instant now) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode listings = json.putArray("listings");
    statuses.forEach(status -> listings.add(tree(status, now)));
    return json.toString();
  }

  public String write(ListingStatus status, Instant now) {
    return tree(status, now).toString();
  }

  private ObjectNode tree(ListingStatus status, Instant now) {
    Optional<StoredMeta> current = status.current();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("listing", status.listing());
    json.put("generation", current.map(StoredMeta::generation).orElse(null));
    json.put("totalPages", status.totalPages().orElse(null));
    json.put("totalEntries", status.totalEntries().orElse(null));
    json.put("layout", current.map(meta -> meta.compact() ? "compact" : "plain").orElse(null));
    json.put("writtenBytes", current.map(GenerationSizes::written).orElse(null));
    json.put("sharedBytes", current.map(GenerationSizes::shared).orElse(null));
    json.put("heldBytes", current.map(meta -> status.heldBytes()).orElse(null));
    json.set("live", status.live().map(this::tree).orElse(null));
    json.put("lastSuccess", status.lastSuccess().map(Instant::toString).orElse(null));
    json.put("ageSeconds", status.age(now).map(Duration::toSeconds).orElse(null));
    json.put("lost", status.lost());
    json.put("unreadable", status.unreadable().orElse(null));
    json.put("held", status.heldSince().isPresent());
    json.put("heldSince", status.heldSince().map(Instant::toString).orElse(null));
    if (this == FULL) {
      json.put("builder", status.builder().orElse(null));
    } else {
      json.put("building", status.builder().isPresent());
    }
    json.put("failing", status.failing());
    json.set("lastFailure", status.lastFailure().map(this::tree).orElse(null));
    ArrayNode generations = json.putArray("generations");
    for (StoredMeta meta : status.generations()) {
      generations.addRawValue(new RawValue(new String(MetaDocument.write(meta), UTF_8)));
    }
    return json;
  }

  private ObjectNode tree(LiveStatus live) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("version", live.version());
    json.put("changes", live.changes());
    json.put("maxChanges", live.maxChanges());
    json.put("sinceBuild", live.sinceBuild());
    json.put("removals", live.removals());
    json.put("hidden", live.hidden());
    json.put("lastChange", live.lastChange().map(Instant::toString).orElse(null));
    json.put("horizon", live.horizon().toString());
    json.put("gap", live.gap());
    json.put("unread", live.unread());
    ArrayNode streams = json.putArray("streams");
    for (LiveStatus.Followed followed : live.streams()) {
      streams
          .addObject()
          .put("stream", followed.stream())
          .put("position", followed.position())
          .put("lagSeconds", followed.lag().map(lag -> lag.toMillis() / 1000.0).orElse(null));
    }
    return json;
  }

  private ObjectNode tree(ListingStatus.Failure failure) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("at", failure.at().toString());
    return this == FULL ? json.put("message", failure.message()) : json;
  }
}
