package dev.prepage.runs;

import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Files one task's rows of the index by their hashes, for the step that writes it. */
public final class IndexFiles {
  private final Workspace workspace;
  private final HashedRecords rows = new HashedRecords();
  private final List<HashedFile> files = new ArrayList<>();

  public IndexFiles(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Begins a row, which the caller appends to what this returns. */
  public Bytes begin() {
    return rows.begin();
  }

  public void end(long hash) {
    rows.end(hash);
    if (rows.bytes() > workspace.sizes().runBytes() / 4) {
      file();
    }
  }

  public List<HashedFile> finish() {
    if (rows.bytes() > 0) {
      file();
    }
    return files;
  }

  private void file() {
    files.add(rows.write(workspace.temp(), "index"));
  }
}
