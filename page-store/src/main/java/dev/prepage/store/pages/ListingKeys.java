package dev.prepage.store.pages;

import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.store.live.LiveKeys;
import dev.prepage.store.tree.NodeId;
import java.io.Serializable;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The names of a listing's keys. Those that change share a hash tag, so that one script can change
 * them together. A generation's keys have none, and spread over a cluster.
 */
public record ListingKeys(String prefix, String listing) implements Serializable {
  private static final String ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
  private static final int ID_LENGTH = 12;

  /** Holds the pattern, so that only those who ask compile it. */
  private static final class Own {
    static final Pattern AFTER_PREFIX =
        Pattern.compile(
            "listings|\\{NAME}:(current|lease|history|groups|nodes|LIVE)|NAME:ID:(meta|groups:FROM1|(index|probe|node:\\d+):(0|FROM1)|FROM1(:[^{]*)?)"
                .replace("LIVE", String.join("|", LiveKeys.ENDINGS))
                .replace("NAME", "[\\w.-]{1,200}")
                .replace("ID", "(?!\\p{XDigit}+:)[" + ID_ALPHABET + "]{" + ID_LENGTH + "}")
                .replace("FROM1", "[1-9]\\d*"));
  }

  public ListingKeys {
    checkPrefix(prefix);
    Names.checkListing(listing);
  }

  static void checkPrefix(String prefix) {
    if (prefix.isEmpty() || prefix.contains("{") || prefix.contains("}")) {
      throw PrepageException.usage(
          "\"" + prefix + "\" cannot be a --prefix: use at least one character, and no braces");
    }
  }

  /** Whether a key has the form of one of Prepage's. An application may share the prefix. */
  public static boolean isOwn(String prefix, String key) {
    return key.startsWith(prefix + ":")
        && Own.AFTER_PREFIX.matcher(key).region(prefix.length() + 1, key.length()).matches();
  }

  /**
   * An id is never a decimal or hexadecimal number, as those in an application's keys often are.
   */
  static String newGeneration() {
    var random = new SecureRandom();
    var id = new StringBuilder();
    while (id.length() < ID_LENGTH) {
      id.append(ID_ALPHABET.charAt(random.nextInt(ID_ALPHABET.length())));
    }
    return id.chars().allMatch(HexFormat::isHexDigit) ? newGeneration() : id.toString();
  }

  /** The set of the names of all listings under a prefix. */
  public static String listings(String prefix) {
    return prefix + ":listings";
  }

  /** The pointer to the generation that readers see. */
  public String current() {
    return tagged("current");
  }

  public String meta(String generation) {
    return of(generation) + "meta";
  }

  /** A page, from 1. The group is empty in a listing without groups. */
  public String page(String generation, long number, List<String> group) {
    StringBuilder page = start(generation).append(number);
    return (group.isEmpty() ? page : page.append(':').append(Names.join(group))).toString();
  }

  /** A page of the group directory, from 1. */
  public String directory(String generation, long number) {
    return of(generation) + "groups:" + number;
  }

  /** A bucket of the index, from 0. */
  public String index(String generation, long bucket) {
    return of(generation) + "index:" + bucket;
  }

  /** A node of a compact listing. Later generations may share it with the one that wrote it. */
  public String node(NodeId id) {
    StringBuilder node = start(id.generation()).append("node:");
    return node.append(id.part()).append(':').append(id.number()).toString();
  }

  /** The keys that hold the changes of a live listing. */
  public LiveKeys live() {
    return new LiveKeys(listing, tagged(""));
  }

  String lease() {
    return tagged("lease");
  }

  String history() {
    return tagged("history");
  }

  String groupRecords() {
    return tagged("groups");
  }

  String nodeRecords() {
    return tagged("nodes");
  }

  String probe(String generation, int number) {
    return of(generation) + "probe:" + number;
  }

  private String tagged(String name) {
    return prefix + ":{" + listing + "}:" + name;
  }

  private String of(String generation) {
    return start(generation).toString();
  }

  /** With room for most keys, since a build names each page several times. */
  private StringBuilder start(String generation) {
    var key = new StringBuilder(96).append(prefix).append(':').append(listing);
    return key.append(':').append(generation).append(':');
  }
}
