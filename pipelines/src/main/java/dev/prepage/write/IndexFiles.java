package dev.prepage.write;

import dev.prepage.model.Bytes;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.HashedRecords;
import dev.prepage.runs.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Files one range's rows of the index by their hashes, for the next step. */
final class IndexFiles {
  private final Workspace workspace;
  private final HashedRecords rows = new HashedRecords();
  private final List<HashedFile> files = new ArrayList<>();

  IndexFiles(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Begins a row, which the caller appends to what this returns. */
  Bytes begin() {
    return rows.begin();
  }

  void end(long hash) {
    rows.end(hash);
    if (rows.bytes() > workspace.sizes().runBytes() / 4) {
      file();
    }
  }

  List<HashedFile> finish() {
    if (rows.bytes() > 0) {
      file();
    }
    return files;
  }

  private void file() {
    files.add(rows.write(workspace.temp(), "index"));
  }
}
