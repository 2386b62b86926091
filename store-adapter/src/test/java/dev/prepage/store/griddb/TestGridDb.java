package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.ContainerInfo;
import com.toshiba.mwcloud.gs.ContainerType;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GSType;
import com.toshiba.mwcloud.gs.GridStore;
import com.toshiba.mwcloud.gs.Row;
import com.toshiba.mwcloud.gs.TimeUnit;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The server that {@value #VARIABLE} names, or else a fake. Containers get new random names, and
 * closing drops them.
 */
public final class TestGridDb implements AutoCloseable {
  public static final String VARIABLE = "PREPAGE_TEST_GRIDDB";

  private static final String REAL_URI = System.getenv().getOrDefault(VARIABLE, "");

  private final Connector connector = isReal() ? Connector.CLIENT : FakeGridDb.CONNECTOR;
  private final List<String> created = new ArrayList<>();
  private final GridStore store;

  public TestGridDb() {
    try {
      store = Database.parse(uri(), connector).connect();
    } catch (GSException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static boolean isReal() {
    return !REAL_URI.isEmpty();
  }

  /** With user and password. */
  public static String uri() {
    return isReal() ? REAL_URI : FakeGridDb.URI;
  }

  public static ColumnInfo column(String name, GSType type) {
    return new ColumnInfo(name, type);
  }

  static ColumnInfo time(String name, TimeUnit precision) {
    return new ColumnInfo.Builder(column(name, GSType.TIMESTAMP))
        .setTimePrecision(precision)
        .toInfo();
  }

  public GridStore store() {
    return store;
  }

  /** Creates a collection whose leading columns are its row key, and returns its name. */
  public String collection(int keyColumns, ColumnInfo... columns) throws GSException {
    return define(newName(), ContainerType.COLLECTION, keyColumns, columns);
  }

  public String timeSeries(ColumnInfo... columns) throws GSException {
    return define(newName(), ContainerType.TIME_SERIES, 1, columns);
  }

  /** Creates the container, or changes its columns. */
  String define(String name, ContainerType type, int keyColumns, ColumnInfo... columns)
      throws GSException {
    List<Integer> key = IntStream.range(0, keyColumns).boxed().toList();
    store.putContainer(name, new ContainerInfo(name, type, List.of(columns), key), true);
    return name;
  }

  public void put(String container, Object... values) throws GSException {
    putAll(container, List.<Object[]>of(values));
  }

  public void putAll(String container, List<Object[]> values) throws GSException {
    ContainerInfo info = store.getContainerInfo(container);
    var rows = new ArrayList<Row>();
    for (Object[] fields : values) {
      Row row = store.createRow(info);
      for (int column = 0; column < fields.length; column++) {
        row.setValue(column, fields[column]);
      }
      rows.add(row);
    }
    store.getContainer(container).put(rows);
  }

  public Source source(String... containers) {
    return sourceAt(uri(), null, containers);
  }

  Source sourceAt(String uri, Path keysFile, String... containers) {
    return GridDbSource.open(
        StoreRequest.of(uri)
            .with("bucket", containers)
            .with("keys", Stream.ofNullable(keysFile).map(Object::toString).toArray(String[]::new)),
        connector);
  }

  private String newName() {
    String name = "Prepage_test_" + UUID.randomUUID();
    created.add(name);
    return name;
  }

  @Override
  public void close() throws GSException {
    try (store) {
      for (String name : created) {
        store.dropContainer(name);
      }
    }
  }
}
