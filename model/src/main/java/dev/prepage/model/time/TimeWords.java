package dev.prepage.model.time;

/** The English words that appear in times, looked up without making a string. */
final class TimeWords {
  enum Role {
    MONTH,
    WEEKDAY,
    /** Its value is the hours to add: 0 or 12. */
    MERIDIEM,
    /** Its value is the offset in hours. */
    ZONE,
    /** A zone that means what its value says only in RFC 2822's layout. */
    MAIL_ZONE,
    /** Its value is 1 before Christ. */
    ERA,
    FILLER,
    UNKNOWN
  }

  record Word(long letters, Role role, int value) {
    boolean isZone() {
      return role == Role.ZONE || role == Role.MAIL_ZONE;
    }
  }

  static final int LONGEST = 12;

  private static final Word UNKNOWN = new Word(0, Role.UNKNOWN, 0);
  private static final int SLOT_BITS = 8;
  private static final Word[] TABLE = new Word[1 << SLOT_BITS];

  static {
    addNames(
        Role.MONTH,
        "january february march april may june july august september october november december");
    addNames(Role.WEEKDAY, "monday tuesday wednesday thursday friday saturday sunday");
    add(Role.MONTH, 9, "sept");
    add(Role.WEEKDAY, 2, "tues");
    add(Role.WEEKDAY, 4, "thur thurs");
    add(Role.MERIDIEM, 0, "am");
    add(Role.MERIDIEM, 12, "pm");
    add(Role.ERA, 0, "ad");
    add(Role.ERA, 1, "bc");
    add(Role.FILLER, 0, "at of st nd rd th");
    add(Role.ZONE, 0, "z ut utc gmt wet");
    add(Role.ZONE, 1, "cet west");
    add(Role.ZONE, 2, "cest eet");
    add(Role.ZONE, 3, "eest");
    add(Role.ZONE, 9, "jst");
    add(Role.ZONE, 10, "aest");
    add(Role.ZONE, 11, "aedt");
    add(Role.ZONE, -4, "edt");
    add(Role.ZONE, -5, "est cdt");
    add(Role.ZONE, -6, "mdt");
    add(Role.ZONE, -7, "mst pdt");
    add(Role.ZONE, -8, "pst");
    add(Role.MAIL_ZONE, -6, "cst"); // Also China's.
  }

  private TimeWords() {}

  /** Adds a letter, in either case, to those packed so far. Twelve fit. */
  static long pack(long letters, int letter) {
    return letters << 5 | (letter & 0x1F);
  }

  /** Gives -1, which no word is, for anything but up to twelve letters. */
  static long pack(String word) {
    long letters = 0;
    for (int at = 0; at < word.length(); at++) {
      int lower = word.charAt(at) | 0x20;
      if (at == LONGEST || lower < 'a' || lower > 'z') {
        return -1;
      }
      letters = pack(letters, lower);
    }
    return letters;
  }

  /** In capitals. */
  static String unpack(long letters) {
    StringBuilder word = new StringBuilder();
    for (long rest = letters; rest > 0; rest >>>= 5) {
      word.append((char) ('@' + (rest & 0x1F)));
    }
    return word.reverse().toString();
  }

  static Word find(long letters) {
    Word word = TABLE[slotOf(letters)];
    return word == null ? UNKNOWN : word;
  }

  private static int slotOf(long letters) {
    int slot = (int) ((letters * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    while (TABLE[slot] != null && TABLE[slot].letters() != letters) {
      slot = (slot + 1) % TABLE.length;
    }
    return slot;
  }

  private static void addNames(Role role, String names) {
    int number = 0;
    for (String name : names.split(" ", -1)) {
      number++;
      add(role, number, name);
      add(role, number, name.substring(0, 3));
    }
  }

  private static void add(Role role, int value, String spellings) {
    for (String spelling : spellings.split(" ", -1)) {
      long letters = pack(spelling);
      TABLE[slotOf(letters)] = new Word(letters, role, value);
    }
  }
}
