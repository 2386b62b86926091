package dev.prepage.reader;

import java.util.List;

/**
 * What a listing reader reads.
 *
 * @param group empty for a whole listing
 * @param reversed whether it is read from its other end
 */
record Scope(String listing, List<String> group, boolean reversed) {
  @Override
  public String toString() {
    return Wording.group(listing, group);
  }
}
