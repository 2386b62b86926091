package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.Spelling;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.entry.Findings;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.Members;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.ListingDocument;
import dev.prepage.model.order.SortKind;
import java.io.IOException;

/**
 * What a live generation stores, so that changes can be shaped and judged as its build would have.
 * Times are in microseconds.
 *
 * @param listing has the options that shape entries, and the most changes
 * @param readAt when the build began to read
 * @param sourceTime that, or when the newest input file was written if that is earlier
 * @param horizon the source is trusted to have every change up to this time
 */
record LiveRules(
    Listing listing,
    EntryTraits traits,
    Findings findings,
    long readAt,
    long sourceTime,
    long horizon) {
  static LiveRules read(String document) {
    try {
      Members stored = Members.of(document.getBytes(UTF_8));
      return new LiveRules(
          ListingDocument.read(stored.text("options").getBytes(UTF_8))
              .maxChanges(stored.number("maxChanges"))
              .build(),
          new EntryTraits(
              Math.toIntExact(stored.number("storeKeyParts")),
              Boolean.parseBoolean(stored.text("modified")),
              Boolean.parseBoolean(stored.text("container")),
              stored.optionalText("defaultSort").orElse(null)),
          new Findings(
              stored
                  .optionalText("latestAs")
                  .map(as -> Spelling.parse(SortKind.class, as))
                  .orElse(null),
              stored.texts("withOffset"),
              stored.texts("withoutOffset")),
          stored.number("readAt"),
          stored.number("sourceTime"),
          stored.number("horizon"));
    } catch (IOException | IllegalArgumentException | ArithmeticException e) {
      throw PrepageException.failed(
          "a live listing's rules in Redis are damaged: build the listing again", e);
    }
  }

  String write() {
    SortKind latestKind = findings.latestKind();
    return JsonDocuments.text(
        json -> {
          json.writeStartObject();
          json.writeStringField("options", ListingDocument.write(listing));
          json.writeNumberField("maxChanges", listing.maxChanges());
          json.writeNumberField("storeKeyParts", traits.keyParts());
          json.writeBooleanField("modified", traits.modified());
          json.writeBooleanField("container", traits.container());
          json.writeStringField("defaultSort", traits.defaultSort());
          json.writeStringField("latestAs", latestKind == null ? null : Spelling.of(latestKind));
          JsonDocuments.writeTexts(json, "withOffset", findings.withOffset());
          JsonDocuments.writeTexts(json, "withoutOffset", findings.withoutOffset());
          json.writeNumberField("readAt", readAt);
          json.writeNumberField("sourceTime", sourceTime);
          json.writeNumberField("horizon", horizon);
          json.writeEndObject();
        });
  }

  EntryRules entryRules() {
    return new EntryRules(listing, traits, Micros.toInstant(readAt));
  }

  /** Whether a key names the same entry under both. */
  boolean keyedLike(LiveRules other) {
    EntryRules mine = entryRules();
    EntryRules theirs = other.entryRules();
    return mine.keyFields().equals(theirs.keyFields()) && mine.keyParts() == theirs.keyParts();
  }
}
