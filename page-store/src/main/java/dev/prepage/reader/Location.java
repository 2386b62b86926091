package dev.prepage.reader;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.store.layout.Snapshot;
import java.io.IOException;
import java.util.List;

/** An entry that was found by its key, and the places where it stands. Immutable. */
public final class Location {
  private final Snapshot snapshot;
  private final Entry entry;
  private final List<Place> places;

  Location(Snapshot snapshot, Entry entry, List<Place> places) {
    this.snapshot = snapshot;
    this.entry = entry;
    this.places = places;
  }

  public String generation() {
    return snapshot.meta().generation();
  }

  /** See {@link ListingReader#version}. */
  public String version() {
    return snapshot.version();
  }

  public Entry entry() {
    return entry;
  }

  /** One place, or one for each of the entry's groups, in the groups' order. */
  public List<Place> places() {
    return places;
  }

  /** This location as one JSON document, in UTF-8. */
  public byte[] bytes() {
    return Answers.document(snapshot.meta(), this::writeMembers);
  }

  /** The entry's own members, its place if there can be only one, and the list of places. */
  void writeMembers(JsonGenerator json) throws IOException {
    JsonSpan item = entry.span();
    for (var member = new JsonCursor().open(item.bytes(), item.start(), item.end());
        member.next(); ) {
      json.writeFieldName(member.name());
      json.writeRawValue(new JsonSpan(item.bytes(), member.start(), member.end()).toString());
    }
    if (!snapshot.meta().grouped()) {
      write(json, places.get(0));
    }
    json.writeArrayFieldStart("places");
    for (Place place : places) {
      json.writeStartObject();
      write(json, place);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void write(JsonGenerator json, Place place) throws IOException {
    if (!place.group().isEmpty()) {
      JsonDocuments.writeTexts(json, "group", place.group());
    }
    json.writeNumberField("page", place.page());
    json.writeNumberField("position", place.position());
    json.writeNumberField("positionOnPage", place.positionOnPage());
  }
}
