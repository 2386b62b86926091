package dev.prepage.reader;

import java.util.List;

/**
 * Where an entry stands. All numbers count from 1.
 *
 * @param group empty in a listing without groups
 * @param position among all entries of the listing or the group
 */
public record Place(List<String> group, long page, long position, int positionOnPage) {
  @Override
  public String toString() {
    return (group.isEmpty() ? "" : "group " + Wording.array(group) + ", ")
        + "page %s, position %s (%s on the page)".formatted(page, position, positionOnPage);
  }
}
