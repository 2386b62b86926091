package dev.prepage.build;

import dev.prepage.model.Bytes;
import dev.prepage.model.IoFailures;
import dev.prepage.model.json.JsonText;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.plan.read.Reject;
import dev.prepage.store.source.Scan;
import dev.prepage.temp.TempStore;
import dev.prepage.temp.ValueFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Names the entries that could not be read. */
record Rejects(ReadAccount account, Scan scan) {

  List<String> first() {
    return account.firstRejects().stream().map(r -> placeOf(r) + ": " + causeOf(r)).toList();
  }

  /** Replaces the file with a line of JSON for each reject. */
  void writeTo(Path file, TempStore temp) {
    try (OutputStream out = Files.newOutputStream(file)) {
      for (ValueFile<Reject[]> batch : account.allRejects()) {
        var lines = new Bytes();
        for (Reject reject : batch.load(temp)) {
          JsonText.appendQuoted(lines.append("{\"place\":"), placeOf(reject));
          JsonText.appendQuoted(lines.append(",\"cause\":"), causeOf(reject));
          lines.append("}\n");
        }
        out.write(lines.array(), 0, lines.length());
      }
    } catch (IOException e) {
      throw IoFailures.cannot("write the rejects to " + file, e);
    }
  }

  private String causeOf(Reject reject) {
    return reject.place() != null
        ? reject.cause()
        : scan.cause(reject.partition(), reject.position(), reject.cause());
  }

  private String placeOf(Reject reject) {
    String place = reject.place();
    return place != null ? place : scan.place(reject.partition(), reject.position());
  }
}
