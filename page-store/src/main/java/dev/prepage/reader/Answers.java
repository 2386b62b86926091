package dev.prepage.reader;

import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.page.StoredMeta;

/** The documents that say which listing and generation they are from, as a page does. */
final class Answers {
  private Answers() {}

  static byte[] document(StoredMeta meta, JsonDocuments.DocumentBody members) {
    return JsonDocuments.bytes(
        json -> {
          json.writeStartObject();
          json.writeStringField("listing", meta.listing());
          json.writeStringField("generation", meta.generation());
          members.writeTo(json);
          json.writeEndObject();
        });
  }
}
