package dev.prepage.model.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/** Dates such as {@code 0000-00-00 00:00:00}, which MySQL and cameras write for "none". */
public final class ZeroDates {
  private static final int SHORTEST = "0000-00-00".length();
  private static final Pattern ZERO_DATE =
      Pattern.compile("(?:0000([-/.:])00\\1(?:00)|00([-/.])00\\2(?:0000))[0:. TZ+]*");

  private ZeroDates() {}

  public static boolean isOne(byte[] text, int start, int end) {
    return end - start >= SHORTEST
        && text[start] == '0'
        && text[start + 1] == '0'
        && text[start + SHORTEST - 1] == '0'
        && ZERO_DATE.matcher(new String(text, start, end - start, ISO_8859_1)).matches();
  }
}
