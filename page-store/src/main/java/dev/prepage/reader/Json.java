package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.page.GenerationMeta;
import java.util.List;
import java.util.function.Consumer;

/** Writes the JSON around stored entries, whose own bytes are only ever copied. */
final class Json {
  private Json() {}

  /** Begins a document the way a page begins. */
  static Bytes open(GenerationMeta meta) {
    return new Bytes()
        .append("{\"listing\":" + quoted(meta.listing()))
        .append(",\"generation\":" + quoted(meta.generation()));
  }

  static String quoted(String text) {
    var out = new Bytes();
    JsonText.appendQuoted(out, text);
    return out.toString();
  }

  static String array(List<String> texts) {
    var out = new Bytes();
    appendArray(out, texts, text -> JsonText.appendQuoted(out, text));
    return out.toString();
  }

  static <T> void appendArray(Bytes out, List<T> items, Consumer<T> appendItem) {
    out.appendByte('[');
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        out.appendByte(',');
      }
      appendItem.accept(items.get(i));
    }
    out.appendByte(']');
  }
}
