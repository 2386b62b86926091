package dev.prepage.model.page;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.prepage.model.PrepageException;
import dev.prepage.model.Spelling;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.Members;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortField;
import dev.prepage.model.order.SortKind;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** A generation's {@code meta} key. Fields that a later release adds to a format are ignored. */
public final class MetaDocument {
  private MetaDocument() {}

  public static byte[] write(StoredMeta meta) {
    return JsonDocuments.bytes(json -> write(json, meta));
  }

  /** Throws if the document is damaged, or has a format that this release does not know. */
  public static StoredMeta read(byte[] document) {
    try {
      return read(Members.of(document));
    } catch (IOException | IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw PrepageException.failed(
          "a generation's meta document in Redis is damaged: check that nothing else writes under"
              + " this --prefix",
          e);
    }
  }

  private static void write(JsonGenerator json, StoredMeta meta) throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", meta.format());
    json.writeStringField("listing", meta.listing());
    json.writeStringField("generation", meta.generation());
    json.writeStringField("builtAt", meta.builtAt().toString());
    json.writeNumberField("pageSize", meta.pageSize());
    json.writeNumberField("totalPages", meta.totalPages());
    json.writeNumberField("totalEntries", meta.totalEntries());
    json.writeNumberField("entriesRead", meta.entriesRead());
    json.writeNumberField("bytes", meta.bytes());
    writeOrdering(json, meta);
    json.writeNumberField("keyParts", meta.keyParts());
    JsonDocuments.writeTexts(json, "key", meta.key());
    JsonDocuments.writeTexts(json, "groupBy", meta.groupBy());
    json.writeNumberField("totalGroups", meta.totalGroups());
    json.writeNumberField("indexBuckets", meta.indexBuckets());
    json.writeStringField("digest", meta.digest());
    CompactTrees trees = meta.trees();
    if (trees != null) {
      json.writeStringField("entriesRoot", trees.entriesRoot());
      json.writeStringField("groupsRoot", trees.groupsRoot());
      json.writeStringField("indexRoot", trees.indexRoot());
      json.writeNumberField("writtenBytes", trees.writtenBytes());
      json.writeNumberField("sharedBytes", trees.sharedBytes());
    }
    json.writeEndObject();
  }

  private static void writeOrdering(JsonGenerator json, StoredMeta meta) throws IOException {
    List<SortField> fields = meta.ordering().fields();
    SortField first = fields.get(0);
    // Format 1 has no way to say that a kind is unknown.
    write(
        json,
        meta.format() == 1
            ? new SortField(first.name(), first.assumedKind(), first.order())
            : first);
    if (fields.size() > 1) {
      json.writeArrayFieldStart("thenBy");
      for (SortField field : fields.subList(1, fields.size())) {
        json.writeStartObject();
        write(json, field);
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeStringField("zone", meta.ordering().zone().getId());
  }

  private static void write(JsonGenerator json, SortField field) throws IOException {
    json.writeStringField("sort", field.name());
    json.writeStringField("sortAs", field.kind() == null ? null : Spelling.of(field.kind()));
    json.writeStringField("order", Spelling.of(field.order()));
  }

  private static StoredMeta read(Members meta) {
    long format = meta.number("format");
    if (format < 1 || format > StoredMeta.NEWEST_FORMAT) {
      throw PrepageException.failed(
          "the listing is stored in format %s, and this release reads up to format %s: upgrade Prepage"
              .formatted(format, StoredMeta.NEWEST_FORMAT));
    }
    return new StoredMeta(
        meta.text("listing"),
        meta.text("generation"),
        Instant.parse(meta.text("builtAt")),
        Math.toIntExact(meta.number("pageSize")),
        meta.number("totalPages"),
        meta.number("totalEntries"),
        meta.number("entriesRead"),
        meta.number("bytes"),
        ordering(meta),
        Math.toIntExact(meta.number("keyParts")),
        meta.texts("key"),
        meta.texts("groupBy"),
        meta.number("totalGroups"),
        meta.number("indexBuckets"),
        meta.text("digest"),
        format == 4,
        format < 3 ? null : trees(meta));
  }

  private static CompactTrees trees(Members meta) {
    return new CompactTrees(
        meta.text("entriesRoot"),
        meta.text("groupsRoot"),
        meta.text("indexRoot"),
        meta.number("writtenBytes"),
        meta.number("sharedBytes"));
  }

  private static Ordering ordering(Members meta) {
    List<SortField> fields = new ArrayList<>(List.of(sortField(meta)));
    meta.objects("thenBy").forEach(field -> fields.add(sortField(field)));
    return new Ordering(fields, ZoneId.of(meta.text("zone")));
  }

  private static SortField sortField(Members field) {
    return new SortField(
        field.text("sort"),
        field.optionalText("sortAs").map(kind -> Spelling.parse(SortKind.class, kind)).orElse(null),
        Spelling.parse(Order.class, field.text("order")));
  }
}
