package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import java.util.List;

/** Users' texts in messages, quoted as JSON. */
final class Wording {
  private Wording() {}

  static String listing(String name) {
    return "listing " + quoted(name);
  }

  /** Names a group, or the listing if the group is empty. */
  static String group(String listing, List<String> group) {
    return (group.isEmpty() ? "" : "group " + array(group) + " of ") + listing(listing);
  }

  static String quoted(String text) {
    var out = new Bytes();
    JsonText.appendQuoted(out, text);
    return out.toString();
  }

  static String array(List<String> texts) {
    return JsonText.appendArray(new Bytes(), texts).toString();
  }
}
