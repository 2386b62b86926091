package dev.prepage.model.page;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One page of the group directory: {@code [{"group":["alice"],"totalEntries":42},...]}. */
public final class DirectoryDocument {
  private DirectoryDocument() {}

  public static byte[] write(List<GroupTotal> groups) {
    return JsonDocuments.bytes(
        json -> {
          json.writeStartArray();
          for (GroupTotal total : groups) {
            json.writeStartObject();
            JsonDocuments.writeTexts(json, "group", total.group());
            json.writeNumberField("totalEntries", total.totalEntries());
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  public static List<GroupTotal> read(byte[] document) {
    var groups = new ArrayList<GroupTotal>();
    try (JsonParser parser = JsonDocuments.parser(document)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.START_OBJECT) {
        parser.nextValue();
        List<String> group = JsonDocuments.readTexts(parser);
        parser.nextValue();
        groups.add(new GroupTotal(group, parser.getLongValue()));
        parser.nextToken();
      }
    } catch (IOException e) {
      throw PrepageException.failed("a page of the group directory in Redis is damaged", e);
    }
    return groups;
  }
}
