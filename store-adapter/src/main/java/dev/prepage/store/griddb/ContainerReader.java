package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.Container;
import com.toshiba.mwcloud.gs.ContainerInfo;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GridStore;
import com.toshiba.mwcloud.gs.Row;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import org.jspecify.annotations.Nullable;

/** Owns the connection of one read, and explains its failures. */
final class ContainerReader implements PartitionReader {
  /** An open container. Calls on {@code rows} fail once it is dropped or its columns change. */
  record OpenContainer(
      GridStore store, Container<Object, Row> rows, ContainerInfo info, RowEntries entries) {}

  /** A way to read a container. */
  interface Strategy {
    Batches start(OpenContainer container) throws GSException;
  }

  /** A read in progress. */
  interface Batches {
    /** Returns whether there may be more. */
    boolean next(EntrySink sink) throws GSException;
  }

  private final ContainerAddress address;
  private final Strategy strategy;
  private @Nullable GridStore store;
  private @Nullable Batches batches;

  ContainerReader(ContainerAddress address, Strategy strategy) {
    this.address = address;
    this.strategy = strategy;
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    try {
      if (batches == null) {
        store = address.database().connect();
        batches = strategy.start(open(store));
      }
      return batches.next(sink);
    } catch (GSException e) {
      throw GridDbErrors.explain(address.database(), address.name(), e);
    }
  }

  private OpenContainer open(GridStore store) throws GSException {
    // In this order, columns that change between the two calls fail the read.
    Container<Object, Row> rows = store.getContainer(address.name());
    ContainerInfo info = store.getContainerInfo(address.name());
    if (rows == null || info == null || info.getRowKeyColumnList().size() != address.keyColumns()) {
      throw GridDbErrors.replaced(address.database(), address.name());
    }
    return new OpenContainer(store, rows, info, new RowEntries(address, info));
  }

  @Override
  public void close() {
    try {
      if (store != null) {
        store.close();
      }
    } catch (GSException e) {
      throw GridDbErrors.explain(address.database(), address.name(), e);
    }
  }
}
