package dev.prepage.model.entry;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;

/**
 * Hashes JSON so that two spellings of one document agree: stores and exports reorder members, and
 * escape other characters. An instance serves one thread.
 */
final class ContentHash {
  private final Hasher64 xxh3 = Hashing.xxh3_64();
  private final Bytes unescaped = new Bytes();
  private byte[] json = {};
  private int end;
  private int at;

  /** The JSON must be valid, and without whitespace between its tokens. */
  long of(byte[] compact, int from, int to) {
    json = compact;
    at = from;
    end = to;
    return value();
  }

  private long value() {
    return switch (json[at]) {
      case '{' -> object();
      case '[' -> array();
      case '"' -> string();
      default -> literal();
    };
  }

  private long object() {
    long sum = 0;
    while (hasAnother('}')) {
      long name = string();
      at++;
      sum += xxh3.hashLongLongToLong(name, value());
    }
    return xxh3.hashLongLongToLong('{', sum);
  }

  private long array() {
    long hash = '[';
    while (hasAnother(']')) {
      hash = xxh3.hashLongLongToLong(hash, value());
    }
    return hash;
  }

  /** Steps over an opening bracket or a comma, and over the closing bracket if that is next. */
  private boolean hasAnother(char close) {
    if (json[at] != close) {
      at++;
    }
    if (json[at] != close) {
      return true;
    }
    at++;
    return false;
  }

  private long string() {
    byte[] bytes = json;
    int start = at + 1;
    int quote = start;
    boolean escaped = false;
    for (; bytes[quote] != '"'; quote++) {
      if (bytes[quote] == '\\') {
        escaped = true;
        quote++;
      }
    }
    at = quote + 1;
    if (!escaped) {
      return xxh3.hashBytesToLong(bytes, start, quote - start);
    }
    JsonText.appendUnescaped(unescaped.clear(), bytes, start, quote);
    return xxh3.hashBytesToLong(unescaped.array(), 0, unescaped.length());
  }

  private long literal() {
    int start = at;
    while (at < end && json[at] != ',' && json[at] != '}' && json[at] != ']') {
      at++;
    }
    return ~xxh3.hashBytesToLong(json, start, at - start);
  }
}
