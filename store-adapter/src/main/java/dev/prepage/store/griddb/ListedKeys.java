package dev.prepage.store.griddb;

import static dev.prepage.model.json.JsonText.excerpt;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.ContainerInfo;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.KeyList;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The file of {@code --keys}, as values of each container's key columns. */
final class ListedKeys {
  /** Distinct by value, as {@code 7} and {@code 07} are two lines but one row. */
  private record ContainerKeys(ContainerInfo info, Set<List<Object>> values) {}

  private final Map<String, ContainerKeys> byContainer =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Path file;

  private ListedKeys(Path file, List<ContainerInfo> containers) {
    this.file = file;
    containers.forEach(
        info -> byContainer.put(info.getName(), new ContainerKeys(info, new LinkedHashSet<>())));
  }

  static ListedKeys read(Path file, List<ContainerInfo> containers, int keyParts) {
    String first = containers.get(0).getName();
    if (keyParts == 0) {
      throw PrepageException.usage(
          "--keys cannot be used: container " + excerpt(first) + " has no row key");
    }
    var listed = new ListedKeys(file, containers);
    for (List<String> key : KeyList.read(file, keyParts)) {
      if (containers.size() == 1) {
        listed.add(first, key);
      } else {
        listed.add(key.get(0), key.subList(1, keyParts));
      }
    }
    return listed;
  }

  List<List<Object>> of(ContainerInfo container) {
    return List.copyOf(keysOf(container.getName()).values());
  }

  private void add(String container, List<String> parts) {
    ContainerKeys keys = keysOf(container);
    var values = new Object[parts.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = value(keys.info().getColumnInfo(column), parts.get(column));
    }
    keys.values().add(List.of(values));
  }

  private ContainerKeys keysOf(String container) {
    ContainerKeys keys = byContainer.get(container);
    if (keys == null) {
      throw PrepageException.usage(
          "--keys "
              + file
              + ": a key starts with "
              + excerpt(container)
              + ", which no --bucket names: start each key with its container");
    }
    return keys;
  }

  private Object value(ColumnInfo column, String text) {
    try {
      return switch (column.getType()) {
        case INTEGER -> Integer.valueOf(text);
        case LONG -> Long.valueOf(text);
        case TIMESTAMP -> Timestamps.parse(text, column);
        default -> text;
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      throw PrepageException.usage(
          "--keys %s: %s is not a value of the %s column %s: write keys as pages show them"
              .formatted(file, excerpt(text), column.getType(), excerpt(column.getName())));
    }
  }
}
