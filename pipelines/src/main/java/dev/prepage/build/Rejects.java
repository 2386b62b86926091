package dev.prepage.build;

import dev.prepage.model.IoFailures;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.plan.read.Reject;
import dev.prepage.store.source.Scan;
import dev.prepage.temp.TempStore;
import dev.prepage.temp.ValueFile;
import java.io.BufferedOutputStream;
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
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (ValueFile<Reject[]> batch : account.allRejects()) {
        for (Reject reject : batch.load(temp)) {
          out.write(documentOf(reject));
          out.write('\n');
        }
      }
    } catch (IOException e) {
      throw IoFailures.cannot("write the rejects to " + file, e);
    }
  }

  private byte[] documentOf(Reject reject) {
    return JsonDocuments.bytes(
        json -> {
          json.writeStartObject();
          json.writeStringField("place", placeOf(reject));
          json.writeStringField("cause", causeOf(reject));
          json.writeEndObject();
        });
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
