package dev.prepage.model.page;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import java.util.List;

/** A group's values or a key's parts, as a JSON array of strings. */
final class TextArrays {
  private TextArrays() {}

  static Bytes append(Bytes to, List<String> texts) {
    to.appendByte('[');
    for (int i = 0; i < texts.size(); i++) {
      JsonText.appendQuoted(i == 0 ? to : to.appendByte(','), texts.get(i));
    }
    return to.appendByte(']');
  }
}
