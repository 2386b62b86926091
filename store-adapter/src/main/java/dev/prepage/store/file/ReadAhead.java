package dev.prepage.store.file;

import dev.prepage.model.Background;
import dev.prepage.model.Bytes;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.SourceEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Runs a reader on a thread of its own, a few batches ahead of the sink. That gives a second core
 * to a large file that cannot be split.
 */
final class ReadAhead implements PartitionReader {
  /** Enough to read on while the sink sorts and writes a run. */
  private static final int BATCHES = 32;

  /** Past this, batches stay empty, so that very large entries cannot fill the heap. */
  private static final long MOST_BYTES = 16 << 20;

  private final PartitionReader reader;
  private final AtomicLong bytesAhead = new AtomicLong();
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Queue<CompletableFuture<RecordedBatch>> ahead = new ArrayDeque<>();

  /** Used by the reader's thread only. */
  private boolean more = true;

  ReadAhead(PartitionReader reader) {
    this.reader = reader;
    for (int i = 0; i < BATCHES; i++) {
      fillLater(new RecordedBatch());
    }
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    RecordedBatch batch = Background.join(ahead.remove());
    RecordSink records = RecordSink.of(sink);
    batch.calls.forEach(call -> call.accept(records));
    bytesAhead.addAndGet(-batch.weight);
    boolean last = batch.last;
    fillLater(batch);
    return !last;
  }

  @Override
  public void close() {
    ahead.forEach(batch -> batch.cancel(false));
    CompletableFuture<Void> closing = CompletableFuture.runAsync(reader::close, thread);
    thread.shutdown();
    Background.join(closing);
  }

  private void fillLater(RecordedBatch batch) {
    ahead.add(CompletableFuture.supplyAsync(() -> fill(batch), thread));
  }

  private RecordedBatch fill(RecordedBatch batch) {
    batch.clear();
    if (more && bytesAhead.get() < MOST_BYTES) {
      more = false; // Stays so if the reader throws.
      more = reader.readBatch(batch);
    }
    bytesAhead.addAndGet(batch.weight);
    batch.last = !more;
    return batch;
  }

  /** Keeps the calls of one batch, to make them again. */
  private static final class RecordedBatch implements RecordSink {
    private static final int USUAL_BYTES = 1 << 20;
    private static final int CALL_BYTES = 48;

    private final Bytes records = new Bytes();
    private final List<Consumer<RecordSink>> calls = new ArrayList<>();
    private long weight;
    private boolean last;

    void clear() {
      calls.clear();
      weight = 0;
      if (records.length() > USUAL_BYTES) {
        records.release();
      }
      records.clear();
    }

    @Override
    public void record(byte[] bytes, int offset, int length, long position) {
      int start = records.length();
      records.append(bytes, offset, length);
      keep(length, sink -> sink.record(records.array(), start, length, position));
    }

    @Override
    public void entry(StoredEntry entry) {
      keep(entry.value().length, sink -> sink.entry(entry));
    }

    @Override
    public void unreadable(long position, String cause) {
      keep(0, sink -> sink.unreadable(position, cause));
    }

    @Override
    public void unreadable(String key, String cause) {
      keep(0, sink -> sink.unreadable(key, cause));
    }

    @Override
    public void tooLarge(long position) {
      keep(0, sink -> sink.tooLarge(position));
    }

    @Override
    public void count(SourceEvent event) {
      keep(0, sink -> sink.count(event));
    }

    @Override
    public void progress(long amount) {
      keep(0, sink -> sink.progress(amount));
    }

    private void keep(int bytes, Consumer<RecordSink> call) {
      weight += bytes + CALL_BYTES;
      calls.add(call);
    }
  }
}
