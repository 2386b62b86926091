package dev.prepage.model.listing;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.prepage.model.PrepageException;
import dev.prepage.model.Spelling;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.Members;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Objects;

/**
 * The options that shape a listing's pages, its index or its meta, as JSON. Two listings have the
 * same text exactly if they have the same such options, spelled alike. Checks such as {@code
 * --max-rejects} are no part of it.
 */
public final class ListingDocument {
  private ListingDocument() {}

  public static String write(Listing listing) {
    return JsonDocuments.text(json -> write(json, listing));
  }

  /** Reads what {@link #write} wrote, in UTF-8. */
  public static Listing.Builder read(byte[] document) {
    try {
      return read(Members.of(document));
    } catch (IOException | IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw PrepageException.failed(
          "a listing's options in Redis are damaged: build the listing again", e);
    }
  }

  private static void write(JsonGenerator json, Listing listing) throws IOException {
    EntryOptions options = EntryOptions.of(listing);
    json.writeStartObject();
    json.writeStringField("name", listing.name());
    JsonDocuments.writeTexts(json, "sort", options.sort());
    json.writeStringField("order", Spelling.of(options.order()));
    json.writeStringField(
        "sortAs", options.sortAs() == null ? null : Spelling.of(options.sortAs()));
    JsonDocuments.writeTexts(json, "timeFormats", options.timeFormats());
    json.writeStringField("zone", Objects.toString(options.zone(), null));
    JsonDocuments.writeTexts(json, "key", options.key());
    json.writeStringField("latestBy", Objects.toString(options.latestBy(), null));
    JsonDocuments.writeTexts(json, "groupBy", options.groupBy());
    JsonDocuments.writeTexts(json, "require", options.require());
    JsonDocuments.writeTexts(json, "where", options.where());
    JsonDocuments.writeTexts(json, "fields", options.fields());
    json.writeNumberField("pageSize", listing.pageSize());
    if (listing.limit().isPresent()) {
      json.writeNumberField("limit", listing.limit().getAsLong());
    }
    json.writeBooleanField("index", listing.indexed());
    if (listing.live()) {
      json.writeBooleanField("live", true);
    }
    json.writeEndObject();
  }

  private static Listing.Builder read(Members stored) {
    Listing.Builder listing =
        Listing.named(stored.text("name"))
            .order(Spelling.parse(Order.class, stored.text("order")))
            .sort(stored.texts("sort").toArray(String[]::new))
            .require(stored.texts("require").toArray(String[]::new))
            .key(stored.texts("key").toArray(String[]::new))
            .groupBy(stored.texts("groupBy").toArray(String[]::new))
            .fields(stored.texts("fields").toArray(String[]::new))
            .pageSize(Math.toIntExact(stored.number("pageSize")))
            .index(Boolean.parseBoolean(stored.text("index")))
            .live(stored.optionalText("live").isPresent());
    stored
        .optionalText("sortAs")
        .ifPresent(kind -> listing.sortAs(Spelling.parse(SortKind.class, kind)));
    stored.texts("timeFormats").forEach(listing::timeFormat);
    stored.optionalText("zone").ifPresent(zone -> listing.zone(ZoneId.of(zone)));
    stored.optionalText("latestBy").ifPresent(listing::latestBy);
    stored.texts("where").forEach(listing::where);
    stored.optionalText("limit").ifPresent(limit -> listing.limit(Long.parseLong(limit)));
    return listing;
  }
}
