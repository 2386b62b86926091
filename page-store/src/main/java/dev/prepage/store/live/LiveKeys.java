package dev.prepage.store.live;

import java.util.List;

/**
 * The names of the keys that hold a listing's changes.
 *
 * @param start of each name, with the listing's hash tag
 */
public record LiveKeys(String listing, String start) {
  /** What follows the start, in the order in which the scripts take the keys. */
  public static final List<String> ENDINGS =
      List.of("live", "log", "log-order", "overlay", "next-overlay", "unread");

  public List<String> all() {
    return ENDINGS.stream().map(ending -> start + ending).toList();
  }

  public String overlay() {
    return start + "overlay";
  }

  String state() {
    return start + "live";
  }

  String log() {
    return start + "log";
  }

  String logOrder() {
    return start + "log-order";
  }

  String unread() {
    return start + "unread";
  }
}
