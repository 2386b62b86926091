package dev.prepage.store;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceProvider;
import dev.prepage.store.source.StoreRequest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Chooses a store by its URI, among the {@link SourceProvider}s on the class path. */
public final class Stores {
  private Stores() {}

  /** Whether the text is a URI rather than a path, even if no store has its scheme. */
  public static boolean isStoreUri(String text) {
    return StoreUri.schemeOf(text).isPresent()
        || (text.contains(":") && providerOf(text).isPresent());
  }

  /** The bucket, to read. */
  public static Source source(StoreRequest request) {
    return checkedProviderOf(request).source(request);
  }

  /** The bucket, to put entries into. The caller closes the loader. */
  public static BucketLoader loader(StoreRequest request) {
    return checkedProviderOf(request).loader(request);
  }

  static List<SourceProvider> providers() {
    try {
      return ServiceLoader.load(SourceProvider.class, Stores.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw PrepageException.failed(
          "a source on the class path cannot be loaded; check that the jars it needs are there: "
              + e.getMessage(),
          e);
    }
  }

  private static Optional<SourceProvider> providerOf(String uri) {
    String lowerCase = uri.strip().toLowerCase(Locale.ROOT);
    return providers().stream()
        .filter(provider -> provider.uriStarts().stream().anyMatch(lowerCase::startsWith))
        .findFirst();
  }

  private static SourceProvider checkedProviderOf(StoreRequest request) {
    SourceProvider provider = providerOf(request.uri()).orElseThrow(() -> unknown(request.uri()));
    GivenOptions.check(request.options(), provider.options(), provider.uriStarts().get(0));
    return provider;
  }

  private static PrepageException unknown(String uri) {
    List<String> known = providers().stream().flatMap(each -> each.uriStarts().stream()).toList();
    return PrepageException.usage(
        StoreUri.schemeOf(uri).map(scheme -> "cannot read from " + scheme + "://: ").orElse("")
            + "a store's URI starts with one of "
            + String.join(", ", known));
  }
}
