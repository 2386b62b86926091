package dev.prepage.reader;

import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Snapshot;
import java.util.List;

/** One page of the list of a listing's groups, or of those that were asked for. Immutable. */
public final class GroupPage {
  private final Snapshot snapshot;
  private final long number;
  private final long totalGroups;
  private final List<Group> groups;

  GroupPage(Snapshot snapshot, long number, long totalGroups, List<Group> groups) {
    this.snapshot = snapshot;
    this.number = number;
    this.totalGroups = totalGroups;
    this.groups = groups;
  }

  public String generation() {
    return snapshot.meta().generation();
  }

  /** See {@link ListingReader#version}. */
  public String version() {
    return snapshot.version();
  }

  /** Counted from 1. */
  public long number() {
    return number;
  }

  /** How many pages the list of groups has. */
  public long totalPages() {
    return StoredMeta.pagesFor(totalGroups, StoredMeta.GROUPS_PER_DIRECTORY_PAGE);
  }

  /** The groups on all pages of the list. */
  public long totalGroups() {
    return totalGroups;
  }

  public List<Group> groups() {
    return groups;
  }

  /** This page as one JSON document, in UTF-8. */
  public byte[] bytes() {
    return Answers.document(
        snapshot.meta(),
        json -> {
          JsonDocuments.writeTexts(json, "groupBy", snapshot.meta().groupBy());
          json.writeNumberField("page", number);
          json.writeNumberField("totalPages", totalPages());
          json.writeNumberField("totalGroups", totalGroups);
          json.writeArrayFieldStart("groups");
          for (Group group : groups) {
            json.writeStartObject();
            JsonDocuments.writeTexts(json, "group", group.values());
            json.writeNumberField("totalPages", group.totalPages());
            json.writeNumberField("totalEntries", group.totalEntries());
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }
}
