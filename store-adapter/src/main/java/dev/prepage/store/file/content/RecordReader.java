package dev.prepage.store.file.content;

import dev.prepage.store.source.RecordSink;
import java.io.IOException;

/** Reads the entries of one part of a file. */
public interface RecordReader {
  /** Gives about a window's worth to the sink, and returns whether there may be more. */
  boolean readBatch(RecordSink sink) throws IOException;
}
