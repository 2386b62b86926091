package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.model.page.MetaDocument;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Statuses as JSON. Every field is always there, and null where it does not apply. */
public enum StatusDocument {
  /** For the operator. */
  FULL,
  /** Without the builder's host and a failure's message, which can quote entries and paths. */
  PUBLIC;

  private static final JsonFactory JSON = new JsonFactory();

  public String write(List<ListingStatus> statuses, Instant now) {
    return statuses.stream()
        .map(status -> write(status, now))
        .collect(Collectors.joining(",", "{\"listings\":[", "]}"));
  }

  public String write(ListingStatus status, Instant now) {
    var out = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(out)) {
      Optional<GenerationMeta> current = status.current();
      json.writeStartObject();
      json.writeStringField("listing", status.listing());
      field(json, "generation", current.map(GenerationMeta::generation));
      field(json, "totalPages", current.map(GenerationMeta::totalPages));
      field(json, "totalEntries", current.map(GenerationMeta::totalEntries));
      field(json, "lastSuccess", status.lastSuccess().map(Instant::toString));
      field(json, "ageSeconds", status.age(now).map(Duration::toSeconds));
      json.writeBooleanField("lost", status.lost());
      json.writeBooleanField("held", status.heldSince().isPresent());
      field(json, "heldSince", status.heldSince().map(Instant::toString));
      if (this == FULL) {
        field(json, "builder", status.builder());
      } else {
        json.writeBooleanField("building", status.builder().isPresent());
      }
      json.writeBooleanField("failing", status.failing());
      json.writeFieldName("lastFailure");
      writeFailure(json, status.lastFailure());
      json.writeArrayFieldStart("generations");
      for (GenerationMeta meta : status.generations()) {
        json.writeRawValue(new String(MetaDocument.write(meta), UTF_8));
      }
      json.writeEndArray();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private void writeFailure(JsonGenerator json, Optional<ListingStatus.Failure> failure)
      throws IOException {
    if (failure.isEmpty()) {
      json.writeNull();
      return;
    }
    json.writeStartObject();
    json.writeStringField("at", failure.get().at().toString());
    if (this == FULL) {
      json.writeStringField("message", failure.get().message());
    }
    json.writeEndObject();
  }

  private static void field(JsonGenerator json, String name, Optional<?> value) throws IOException {
    json.writeObjectField(name, value.orElse(null));
  }
}
