package dev.prepage.store.overlay;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The last member of a stored overlay, which describes the rest.
 *
 * @param epoch differs for each overlay that is made from the log
 * @param stamp Redis's time of the last change or of the making, in microseconds; never repeats
 * @param checksum the sum of the rows' sequence numbers, less what exceeds 48 bits
 * @param growth the entries added less those hidden, counted in each of their groups
 * @param withdrawn the generation's entries that are hidden and not replaced, counted likewise
 * @param removed the generation's entries that removals hide, each counted once
 */
public record OverlayHead(
    String generation,
    String epoch,
    long stamp,
    long checksum,
    long growth,
    long withdrawn,
    long removed) {
  static final long CHECKSUM_MASK = (1L << 48) - 1;

  /** A row starts with a sequence number, whose first byte is zero. */
  static boolean isHead(byte[] member) {
    return member.length > 0 && member[0] != 0;
  }

  public static OverlayHead read(byte[] member) {
    String[] words = new String(member, UTF_8).split(" ", -1);
    return new OverlayHead(
        words[0],
        words[1],
        Long.parseLong(words[2]),
        Long.parseLong(words[3]),
        Long.parseLong(words[4]),
        Long.parseLong(words[5]),
        Long.parseLong(words[6]));
  }

  /** Equal for two states of a listing only if they read alike. */
  public String version() {
    return generation + "-" + Long.toString(stamp, Character.MAX_RADIX);
  }
}
