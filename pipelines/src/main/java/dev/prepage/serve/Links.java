package dev.prepage.serve;

import java.util.Optional;

/**
 * The value of a {@code Link} header. Its targets are relative to the request, so they stay right
 * under whatever path a proxy puts in front.
 */
final class Links {
  private final StringBuilder text = new StringBuilder();

  private Links() {}

  /** Each target is the folder, a page's number and the query. */
  static Links ofPages(String folder, long number, long last, String query) {
    String end = query.isEmpty() ? "" : "?" + query;
    var links = new Links();
    links.add(folder + 1 + end, "first");
    if (number > 1) {
      links.add(folder + (number - 1) + end, "prev");
    }
    if (number < last) {
      links.add(folder + (number + 1) + end, "next");
    }
    links.add(folder + last + end, "last");
    return links;
  }

  static Links ofCursors(String query, Optional<String> previous, Optional<String> next) {
    String start = "entries?" + query + (query.isEmpty() ? "cursor=" : "&cursor=");
    var links = new Links();
    previous.ifPresent(cursor -> links.add(start + cursor, "prev"));
    next.ifPresent(cursor -> links.add(start + cursor, "next"));
    return links;
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void add(String target, String relation) {
    text.append(isEmpty() ? "<" : ", <").append(target).append(">; rel=\"");
    text.append(relation).append('"');
  }
}
