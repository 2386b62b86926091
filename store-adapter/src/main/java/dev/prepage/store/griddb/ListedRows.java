package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.Row;
import com.toshiba.mwcloud.gs.RowKeyPredicate;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.griddb.ContainerReader.Batches;
import dev.prepage.store.griddb.ContainerReader.OpenContainer;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.SourceEvent;
import java.util.List;
import java.util.Map;

/**
 * The rows of a container that have these keys.
 *
 * @param offset how many of the container's listed keys come before these
 * @param keys distinct, and never empty: a predicate without keys would select every row
 */
record ListedRows(ContainerAddress address, int offset, List<List<Object>> keys)
    implements Partition {
  private static final int FIRST_BATCH_KEYS = 8;
  private static final int MOST_BATCH_KEYS = 1_024;
  private static final int BATCH_BYTES = 2 << 20;

  @Override
  public String name() {
    return address.name() + ", keys " + (offset + 1) + " to " + (offset + keys.size());
  }

  @Override
  public PartitionReader open() {
    return new ContainerReader(address, container -> new Lookups(container, keys));
  }

  /** An answer comes in one piece, so batches start small and follow the size of the rows. */
  private static final class Lookups implements Batches {
    private final OpenContainer container;
    private List<List<Object>> remaining;
    private int batchKeys = FIRST_BATCH_KEYS;

    Lookups(OpenContainer container, List<List<Object>> keys) {
      this.container = container;
      this.remaining = keys;
    }

    @Override
    public boolean next(EntrySink sink) throws GSException {
      List<List<Object>> batch = remaining.subList(0, Math.min(batchKeys, remaining.size()));
      List<Row> rows;
      try {
        rows = get(batch);
      } catch (GSException e) {
        if (e.getErrorCode() != GridDbErrors.OUT_OF_WORK_MEMORY || batch.size() == 1) {
          throw e;
        }
        batchKeys = batch.size() / 2;
        return true;
      }
      long bytes = 0;
      for (Row row : rows) {
        StoredEntry entry = container.entries().of(row);
        bytes += entry.value().length;
        sink.entry(entry);
      }
      for (int absent = batch.size() - rows.size(); absent > 0; absent--) {
        sink.count(SourceEvent.VANISHED);
      }
      batchKeys =
          bytes < BATCH_BYTES
              ? Math.min(MOST_BATCH_KEYS, batchKeys * 2)
              : Math.max(1, batchKeys / 2);
      remaining = remaining.subList(batch.size(), remaining.size());
      return !remaining.isEmpty();
    }

    private List<Row> get(List<List<Object>> batch) throws GSException {
      RowKeyPredicate<Row.Key> predicate = RowKeyPredicate.create(container.info());
      Row.Key key = container.store().createRowKey(container.info());
      for (List<Object> values : batch) {
        for (int column = 0; column < values.size(); column++) {
          key.setValue(column, values.get(column));
        }
        predicate.add(key);
      }
      String name = container.info().getName();
      Map<String, List<Row>> found = container.store().multiGet(Map.of(name, predicate));
      // To multiGet, a dropped container is one whose keys are all absent. This call fails instead.
      container.rows().get(key);
      return found.getOrDefault(name, List.of());
    }
  }
}
