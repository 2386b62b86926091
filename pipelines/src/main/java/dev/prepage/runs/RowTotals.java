package dev.prepage.runs;

import java.io.Serializable;
import java.util.stream.Stream;

/** Totals over rows. They are sums, so they do not depend on how the work was split. */
public final class RowTotals implements Serializable {
  private static final long serialVersionUID = 1;

  private long rows;
  private long itemBytes;
  private long keyBytes;
  private long digest;
  private long entries;
  private long withoutSortValue;

  public static RowTotals sum(Stream<RowTotals> parts) {
    var sum = new RowTotals();
    parts.forEach(sum::add);
    return sum;
  }

  void add(byte[] bytes, int row) {
    rows++;
    itemBytes += RunRow.itemLength(bytes, row);
    keyBytes += RunRow.keyLength(bytes, row);
    digest += RunRow.hash(bytes, row);
    if (RunRow.has(bytes, row, RunRow.FIRST_OF_ENTRY)) {
      entries++;
      withoutSortValue += RunRow.has(bytes, row, RunRow.WITHOUT_SORT_VALUE) ? 1 : 0;
    }
  }

  private void add(RowTotals other) {
    rows += other.rows;
    itemBytes += other.itemBytes;
    keyBytes += other.keyBytes;
    digest += other.digest;
    entries += other.entries;
    withoutSortValue += other.withoutSortValue;
  }

  /** For rows whose entries are counted by other means. */
  public void setEntries(long entries, long withoutSortValue) {
    this.entries = entries;
    this.withoutSortValue = withoutSortValue;
  }

  /** An entry has a row in each of its groups. */
  public long rows() {
    return rows;
  }

  public long entries() {
    return entries;
  }

  public long withoutSortValue() {
    return withoutSortValue;
  }

  public long itemBytes() {
    return itemBytes;
  }

  public long keyBytes() {
    return keyBytes;
  }

  public long digest() {
    return digest;
  }
}
