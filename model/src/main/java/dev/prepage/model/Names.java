package dev.prepage.model;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How users' text becomes part of a Redis key without changing the key's meaning. */
public final class Names {
  private static final Pattern LISTING = Pattern.compile("[A-Za-z0-9._-]{1,200}");

  private Names() {}

  /** Returns the name if a listing may have it. */
  public static String checkListing(String name) {
    if (!LISTING.matcher(name).matches()) {
      throw PrepageException.usage(
          "\"" + name + "\" cannot name a listing: use 1 to 200 letters, digits, '.', '_' and '-'");
    }
    return name;
  }

  /** Joins a group's values or a key's parts so that different lists give different texts. */
  public static String join(List<String> parts) {
    return parts.size() == 1
        ? escape(parts.get(0))
        : parts.stream().map(Names::escape).collect(Collectors.joining(":"));
  }

  private static String escape(String part) {
    return part.replace("%", "%25").replace(":", "%3A").replace("{", "%7B");
  }
}
