package dev.prepage.store.source;

import dev.prepage.store.pages.PageStoreAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A bucket in a store, as the user named it.
 *
 * @param uri may hold a password
 * @param options the values of each {@link SourceOption} that was given, by its name
 * @param pagePrefix where Prepage keeps its own keys, which are never entries
 */
public record StoreRequest(String uri, Map<String, List<String>> options, String pagePrefix) {
  public static final String PASSWORD_VARIABLE = "PREPAGE_SOURCE_PASSWORD";

  public StoreRequest {
    var given = new HashMap<String, List<String>>();
    options.forEach((name, values) -> given.put(name, List.copyOf(values)));
    given.values().removeIf(List::isEmpty);
    options = Map.copyOf(given);
  }

  public static StoreRequest of(String uri) {
    return new StoreRequest(uri, Map.of(), PageStoreAddress.DEFAULT_PREFIX);
  }

  public static StoreRequest of(String uri, String bucket) {
    return of(uri).with("bucket", bucket);
  }

  /** The same with these values of an option, named as in a job file. No value leaves it out. */
  public StoreRequest with(String option, String... values) {
    var changed = new HashMap<>(options);
    changed.put(option, List.of(values));
    return new StoreRequest(uri, changed, pagePrefix);
  }

  public StoreRequest withPagePrefix(String prefix) {
    return new StoreRequest(uri, options, prefix);
  }

  public List<String> values(SourceOption option) {
    return options.getOrDefault(option.name(), List.of());
  }

  public Optional<String> value(SourceOption option) {
    return values(option).stream().findFirst();
  }

  public Optional<Path> path(SourceOption option) {
    return value(option).map(Path::of);
  }

  /** Leaves out the URI and the values, which may hold passwords. */
  @Override
  public String toString() {
    return "StoreRequest" + options.keySet();
  }
}
