package dev.prepage.store.jdbc;

import dev.prepage.model.EntryTraits;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import java.util.List;

/** A query. It is its own one partition, since two connections would see two snapshots. */
record QuerySource(JdbcAddress address, String sql) implements Source, Partition {
  @Override
  public EntryTraits traits() {
    return EntryTraits.VALUES_ONLY;
  }

  @Override
  public Scan scan() {
    address.checkDriver();
    return new Scan() {
      @Override
      public List<Partition> partitions() {
        return List.of(QuerySource.this);
      }

      @Override
      public String place(int partition, long row) {
        return name() + ", row " + row;
      }
    };
  }

  /** The query stands as its hash, since it may hold a secret. */
  @Override
  public String description() {
    return address + ", query " + Integer.toHexString(sql.hashCode());
  }

  @Override
  public String name() {
    return address.toString();
  }

  @Override
  public PartitionReader open() {
    return new QueryReader(new QueryCursor(address, sql));
  }

  @Override
  public String toString() {
    return description();
  }
}
