package dev.prepage.store.riak;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.source.StoreRequest;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bucket and how to reach it. It holds no password, so it may be sent to workers.
 *
 * @param timeout how long a node may stay silent
 * @param folds whether the user prefers folds, which are quicker than gets but can give old values
 */
record RiakBucket(StoreUri uri, String name, @Nullable String type, Duration timeout, boolean folds)
    implements Serializable {

  private static final int DEFAULT_PORT = 8087;

  /** Checks the request without connecting. */
  static RiakBucket of(StoreRequest request) {
    StoreUri uri = StoreUri.parse(request.uri(), DEFAULT_PORT, StoreRequest.PASSWORD_VARIABLE);
    uri.allowOnly("cacert", "timeout", "read");
    if (!uri.path().isEmpty() || uri.fragment() != null) {
      throw wrong(uri, "nothing follows the port; name the bucket with --bucket");
    }
    String name = request.value(RiakProvider.BUCKET).orElse("");
    String type = request.value(RiakProvider.BUCKET_TYPE).orElse(null);
    if (name.isEmpty()) {
      throw wrong(uri, "name one bucket with --bucket");
    }
    if ("".equals(type)) {
      throw wrong(uri, "--bucket-type is empty: name a type or leave the option out");
    }
    boolean meantToBeSecure =
        uri.parameters().containsKey("cacert") || uri.password().reveal().isPresent();
    if (uri.user() == null && meantToBeSecure) {
      throw wrong(
          uri,
          "Riak's security needs a user and a password: write riak://USER@HOST and set "
              + StoreRequest.PASSWORD_VARIABLE);
    }
    return new RiakBucket(uri, name, type, uri.timeout(), folds(uri));
  }

  private static boolean folds(StoreUri uri) {
    return switch (uri.parameters().getOrDefault("read", "gets")) {
      case "gets" -> false;
      case "folds" -> true;
      default -> throw wrong(uri, "write read=gets or read=folds");
    };
  }

  private static PrepageException wrong(StoreUri uri, String advice) {
    return PrepageException.usage(uri + ": " + advice);
  }

  @Override
  public String toString() {
    return uri + ", bucket \"" + name + "\"" + (type == null ? "" : " of type \"" + type + "\"");
  }
}
