package dev.prepage.store.source;

import dev.prepage.model.StoredEntry;
import java.util.Arrays;
import java.util.List;

/** Gives records to a sink that only knows entries. */
record CopyingSink(EntrySink sink) implements RecordSink {
  @Override
  public void record(byte[] bytes, int offset, int length, long position) {
    byte[] value = Arrays.copyOfRange(bytes, offset, offset + length);
    sink.entry(new StoredEntry(List.of(), value, null, null));
  }

  @Override
  public void entry(StoredEntry entry) {
    sink.entry(entry);
  }

  @Override
  public void unreadable(long position, String cause) {
    sink.unreadable("position " + position, cause);
  }

  @Override
  public void unreadable(String key, String cause) {
    sink.unreadable(key, cause);
  }

  @Override
  public void count(SourceEvent event) {
    sink.count(event);
  }

  @Override
  public void progress(long amount) {
    sink.progress(amount);
  }
}
