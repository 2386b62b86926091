package dev.prepage.store.jdbc;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Fetches a batch ahead on a thread of its own. The database then works while the build does, and a
 * build can stop during a slow query, in which a driver ignores interruption.
 */
final class QueryReader implements PartitionReader {
  private static final int WAIT_MILLIS = 200;

  private final QueryCursor cursor;
  private final ExecutorService fetcher = Executors.newSingleThreadExecutor(QueryReader::daemon);
  private Future<List<byte[]>> next;
  private long row;

  QueryReader(QueryCursor cursor) {
    this.cursor = cursor;
    next = fetcher.submit(cursor::nextBatch);
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    List<byte[]> rows;
    try {
      rows = next.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw PrepageException.failed("the query was interrupted", e);
    } catch (ExecutionException e) {
      throw cursor.explain(e.getCause() == null ? e : e.getCause());
    }
    if (rows.isEmpty()) {
      return false;
    }
    next = fetcher.submit(cursor::nextBatch);
    RecordSink records = RecordSink.of(sink);
    for (byte[] json : rows) {
      records.record(json, 0, json.length, ++row);
    }
    return true;
  }

  @Override
  public void close() {
    cursor.cancel();
    fetcher.execute(cursor::close);
    fetcher.shutdown();
  }

  private static Thread daemon(Runnable work) {
    var thread = new Thread(work, "prepage-query");
    thread.setDaemon(true);
    return thread;
  }
}
