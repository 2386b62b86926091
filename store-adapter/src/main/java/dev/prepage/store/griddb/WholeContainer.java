package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.FetchOption;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.Query;
import com.toshiba.mwcloud.gs.Row;
import com.toshiba.mwcloud.gs.RowSet;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.griddb.ContainerReader.Batches;
import dev.prepage.store.griddb.ContainerReader.OpenContainer;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;

/** Every row of a container. It lives on one node, so splitting it would gain nothing. */
record WholeContainer(ContainerAddress address) implements Partition {
  private static final int BATCH_BYTES = 256 << 10;

  @Override
  public String name() {
    return address.name();
  }

  @Override
  public PartitionReader open() {
    return new ContainerReader(address, WholeContainer::selectAll);
  }

  private static Batches selectAll(OpenContainer container) throws GSException {
    Query<Row> query = container.rows().query("select *");
    // Otherwise the server builds the whole result first, and fails on a large container.
    query.setFetchOption(FetchOption.PARTIAL_EXECUTION, true);
    RowSet<Row> rows = query.fetch();
    return sink -> {
      long bytes = 0;
      while (bytes < BATCH_BYTES && rows.hasNext()) {
        StoredEntry entry = container.entries().of(rows.next());
        bytes += entry.value().length;
        sink.entry(entry);
      }
      return bytes >= BATCH_BYTES;
    };
  }
}
