package dev.prepage.store.file.find;

/** Orders names as people number them: {@code part-2} comes before {@code part-10}. */
final class NaturalOrder {
  private NaturalOrder() {}

  /** Names that differ only in leading zeros are equal. */
  static int compare(String left, String right) {
    int l = 0;
    int r = 0;
    while (l < left.length() && r < right.length()) {
      int leftEnd = endOfDigits(left, l);
      int rightEnd = endOfDigits(right, r);
      int order;
      if (leftEnd > l && rightEnd > r) {
        order = compareNumbers(significant(left, l, leftEnd), significant(right, r, rightEnd));
        l = leftEnd;
        r = rightEnd;
      } else {
        order = Character.compare(left.charAt(l++), right.charAt(r++));
      }
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.length() - l, right.length() - r);
  }

  private static int compareNumbers(String left, String right) {
    return left.length() == right.length() ? left.compareTo(right) : left.length() - right.length();
  }

  private static int endOfDigits(String name, int from) {
    int end = from;
    while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  private static String significant(String name, int from, int to) {
    int start = from;
    while (start < to && name.charAt(start) == '0') {
      start++;
    }
    return name.substring(start, to);
  }
}
