package dev.prepage.store.griddb;

import static dev.prepage.model.json.JsonText.excerpt;

import com.toshiba.mwcloud.gs.ContainerInfo;
import com.toshiba.mwcloud.gs.ContainerType;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GridStore;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.FieldPath;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one or more GridDB containers. Each container is read by one reader. */
public final class GridDbSource implements Source {
  private static final int KEYS_PER_PARTITION = 50_000;

  private final Database database;
  private final List<String> names;
  private final @Nullable Path keysFile;

  private GridDbSource(Database database, List<String> names, @Nullable Path keysFile) {
    this.database = database;
    this.names = List.copyOf(names);
    this.keysFile = keysFile;
  }

  /** Checks the request, without connecting. */
  public static Source open(StoreRequest request) {
    return open(request, Connector.CLIENT);
  }

  static Source open(StoreRequest request, Connector connector) {
    Database database = Database.parse(request.uri(), connector);
    List<String> names = request.values(GridDbProvider.BUCKET);
    if (names.isEmpty()) {
      throw PrepageException.usage(database + " needs --bucket CONTAINER");
    }
    return new GridDbSource(database, names, request.path(KeyList.OPTION).orElse(null));
  }

  @Override
  public EntryTraits traits() {
    List<ContainerInfo> containers = describe();
    return new EntryTraits(keyParts(containers), false, true, defaultSort(containers));
  }

  @Override
  public String description() {
    return database + ", " + String.join(", ", names);
  }

  @Override
  public boolean reads(Path file) {
    return KeyList.isList(file, keysFile);
  }

  @Override
  public Scan scan() {
    List<ContainerInfo> containers = describe();
    int keyParts = keyParts(containers);
    ListedKeys listed = keysFile == null ? null : ListedKeys.read(keysFile, containers, keyParts);
    var partitions = new ArrayList<Partition>();
    for (ContainerInfo info : containers) {
      var container =
          new ContainerAddress(
              database, info.getName(), keyColumns(info), keyParts > keyColumns(info));
      if (listed == null) {
        partitions.add(new WholeContainer(container));
        continue;
      }
      List<List<Object>> keys = listed.of(info);
      for (int from = 0; from < keys.size(); from += KEYS_PER_PARTITION) {
        int to = Math.min(keys.size(), from + KEYS_PER_PARTITION);
        partitions.add(new ListedRows(container, from, List.copyOf(keys.subList(from, to))));
      }
    }
    return () -> partitions;
  }

  /** Each container once, under its stored spelling, since GridDB ignores case in names. */
  private List<ContainerInfo> describe() {
    var containers = new LinkedHashMap<String, ContainerInfo>();
    try (GridStore store = database.connect()) {
      for (String name : names) {
        ContainerInfo info = describe(store, name);
        containers.put(info.getName(), info);
      }
    } catch (GSException e) {
      throw GridDbErrors.explain(database, names.get(0), e);
    }
    return List.copyOf(containers.values());
  }

  private ContainerInfo describe(GridStore store, String name) {
    try {
      ContainerInfo info = store.getContainerInfo(name);
      if (info == null) {
        throw GridDbErrors.missing(database, name);
      }
      return info;
    } catch (GSException e) {
      if (e.getErrorCode() == GridDbErrors.EMPTY_NAME
          || e.getErrorCode() == GridDbErrors.MALFORMED_NAME) {
        throw PrepageException.usage(
            "--bucket "
                + excerpt(name)
                + " cannot name a container: use letters, digits, '_', '-', '.', '/' and '='");
      }
      throw GridDbErrors.explain(database, name, e);
    }
  }

  private static int keyParts(List<ContainerInfo> containers) {
    ContainerInfo first = containers.get(0);
    int columns = keyColumns(first);
    for (ContainerInfo other : containers) {
      if (keyColumns(other) != columns) {
        throw PrepageException.usage(
            "containers %s and %s have row keys of %s and %s columns: build a listing for each"
                .formatted(
                    excerpt(first.getName()),
                    excerpt(other.getName()),
                    columns,
                    keyColumns(other)));
      }
    }
    return columns > 0 && containers.size() > 1 ? columns + 1 : columns;
  }

  private static int keyColumns(ContainerInfo info) {
    return info.getRowKeyColumnList().size();
  }

  private static @Nullable String defaultSort(List<ContainerInfo> containers) {
    String time = containers.get(0).getColumnInfo(0).getName();
    for (ContainerInfo info : containers) {
      if (info.getType() != ContainerType.TIME_SERIES
          || !info.getColumnInfo(0).getName().equals(time)) {
        return null;
      }
    }
    return new FieldPath(List.of(time)).toString();
  }
}
