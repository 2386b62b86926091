package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.GenerationMeta;
import java.util.List;

/** An entry that was found by its key, and the places where it stands. Immutable. */
public final class Location {
  private final GenerationMeta meta;
  private final Entry entry;
  private final List<Place> places;

  Location(GenerationMeta meta, Entry entry, List<Place> places) {
    this.meta = meta;
    this.entry = entry;
    this.places = places;
  }

  public String generation() {
    return meta.generation();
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
    Bytes out = Json.open(meta).appendByte(',');
    appendMembers(out);
    return out.appendByte('}').toArray();
  }

  /** The entry's own members, its place if there can be only one, and the list of places. */
  void appendMembers(Bytes out) {
    JsonSpan item = entry.span();
    out.append(item.page(), item.start() + 1, item.length() - 2);
    if (!meta.grouped()) {
      out.appendByte(',').append(members(places.get(0)));
    }
    out.append(",\"places\":");
    Json.appendArray(out, places, place -> out.append("{" + members(place) + "}"));
  }

  private static String members(Place place) {
    return (place.group().isEmpty() ? "" : "\"group\":" + Json.array(place.group()) + ",")
        + ("\"page\":" + place.page())
        + (",\"position\":" + place.position())
        + (",\"positionOnPage\":" + place.positionOnPage());
  }
}
