package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.GenerationMeta;
import java.util.List;

/** One page of the list of a listing's groups. Immutable. */
public final class GroupPage {
  private final GenerationMeta meta;
  private final long number;
  private final List<Group> groups;

  GroupPage(GenerationMeta meta, long number, List<Group> groups) {
    this.meta = meta;
    this.number = number;
    this.groups = groups;
  }

  public String generation() {
    return meta.generation();
  }

  /** Counted from 1. */
  public long number() {
    return number;
  }

  /** How many pages the list of groups has. */
  public long totalPages() {
    return meta.directoryPages();
  }

  public long totalGroups() {
    return meta.totalGroups();
  }

  public List<Group> groups() {
    return groups;
  }

  /** This page as one JSON document, in UTF-8. */
  public byte[] bytes() {
    Bytes out = Json.open(meta);
    out.append(",\"groupBy\":").append(Json.array(meta.groupBy()));
    out.append(",\"page\":" + number + ",\"totalPages\":" + totalPages());
    out.append(",\"totalGroups\":" + totalGroups() + ",\"groups\":");
    Json.appendArray(
        out,
        groups,
        group ->
            out.append("{\"group\":" + Json.array(group.values()))
                .append(",\"totalPages\":" + group.totalPages())
                .append(",\"totalEntries\":" + group.totalEntries() + "}"));
    return out.appendByte('}').toArray();
  }
}
