package dev.prepage.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.prepage.build.BuildReport;
import dev.prepage.build.Counts;
import dev.prepage.build.ListingReport;
import dev.prepage.build.Outcome;
import dev.prepage.build.PartitionReport;
import dev.prepage.build.ReadReport;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.listing.Replayed;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The summary of a build, for programs: one JSON document on one line. */
final class JsonReport {
  private static final List<String> EVENTS_ALWAYS_SHOWN =
      List.of("deleted", "vanished", "siblings", "skippedFiles");

  private static final List<Outcome> MOST_TELLING_FIRST =
      List.of(Outcome.FAILED, Outcome.PUBLISHED, Outcome.UNCHANGED, Outcome.DRY_RUN);

  private JsonReport() {}

  /** A job has an array of listings, however many; otherwise the listing's fields are on top. */
  static String of(BuildReport report, boolean job) {
    return document(
        json -> {
          if (job) {
            listings(json, report.listings());
          } else {
            listing(json, report.listings().get(0));
          }
          json.writeStringField("builtAt", report.builtAt().toString());
          seconds(json, report.took());
          read(json, report.read());
        });
  }

  /** For a failure that left no report. */
  static String ofFailure(@Nullable String listing, PrepageException failure) {
    return document(
        json -> {
          json.writeStringField("listing", listing);
          outcome(json, Outcome.FAILED);
          failure(json, failure);
        });
  }

  private static String document(JsonDocuments.DocumentBody fields) {
    return JsonDocuments.text(
        json -> {
          json.writeStartObject();
          fields.writeTo(json);
          json.writeEndObject();
        });
  }

  private static void listings(JsonGenerator json, List<ListingReport> listings)
      throws IOException {
    outcome(
        json,
        listings.stream()
            .map(ListingReport::outcome)
            .min(Comparator.comparing(MOST_TELLING_FIRST::indexOf))
            .orElseThrow());
    json.writeArrayFieldStart("listings");
    for (ListingReport listing : listings) {
      json.writeStartObject();
      listing(json, listing);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void listing(JsonGenerator json, ListingReport listing) throws IOException {
    json.writeStringField("listing", listing.listing());
    outcome(json, listing.outcome());
    if (listing.failure() != null) {
      failure(json, listing.failure());
    }
    json.writeStringField("generation", listing.generation());
    json.writeNumberField("pages", listing.pages());
    json.writeNumberField("groups", listing.groups());
    counts(json, listing.counts());
    json.writeStringField("layout", listing.bytes().compact() ? "compact" : "plain");
    json.writeNumberField("writtenBytes", listing.bytes().written());
    json.writeNumberField("sharedBytes", listing.bytes().shared());
    json.writeNumberField("heldBytes", listing.bytes().held());
    if (listing.changes() != null) {
      changes(json, listing.changes());
    }
    JsonDocuments.writeTexts(json, "changedSettings", listing.changedSettings());
    json.writeStringField("duplicateRule", listing.duplicateRule());
    JsonDocuments.writeTexts(json, "firstRejects", listing.firstRejects());
    JsonDocuments.writeTexts(json, "warnings", listing.warnings());
    if (listing.firstPage() != null) {
      json.writeFieldName("firstPage");
      json.writeRawValue(listing.firstPage());
    }
  }

  private static void changes(JsonGenerator json, Replayed changes) throws IOException {
    json.writeObjectFieldStart("changes");
    json.writeNumberField("replayed", changes.puts());
    json.writeNumberField("hidden", changes.hidden());
    json.writeNumberField("expired", changes.expired());
    json.writeNumberField("unfit", changes.unfit());
    json.writeEndObject();
  }

  private static void counts(JsonGenerator json, Counts counts) throws IOException {
    json.writeNumberField("read", counts.read());
    json.writeNumberField("rejected", counts.rejected());
    json.writeNumberField("duplicates", counts.duplicates());
    json.writeNumberField("filtered", counts.filtered());
    json.writeNumberField("ungrouped", counts.ungrouped());
    json.writeNumberField("overLimit", counts.overLimit());
    json.writeNumberField("kept", counts.kept());
    json.writeNumberField("withoutSortValue", counts.withoutSortValue());
  }

  private static void read(JsonGenerator json, ReadReport read) throws IOException {
    var counts = new LinkedHashMap<String, Long>();
    EVENTS_ALWAYS_SHOWN.forEach(name -> counts.put(name, 0L));
    read.events().forEach((event, count) -> counts.put(event.name(), count));
    for (var count : counts.entrySet()) {
      json.writeNumberField(count.getKey(), count.getValue());
    }
    json.writeArrayFieldStart("partitions");
    for (PartitionReport partition : read.partitions()) {
      json.writeStartObject();
      json.writeStringField("name", partition.name());
      json.writeNumberField("entries", partition.entries());
      seconds(json, partition.took());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void outcome(JsonGenerator json, Outcome outcome) throws IOException {
    json.writeStringField("outcome", outcome.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private static void failure(JsonGenerator json, PrepageException failure) throws IOException {
    json.writeStringField("error", failure.getMessage());
    json.writeNumberField("exit", Failures.exitCode(failure.kind()));
  }

  private static void seconds(JsonGenerator json, Duration time) throws IOException {
    json.writeNumberField("seconds", BigDecimal.valueOf(time.toMillis(), 3));
  }
}
