package dev.prepage.store.source;

import dev.prepage.model.PrepageException;
import java.util.List;

/**
 * A kind of store. {@link java.util.ServiceLoader} finds it, so a jar on the class path adds its
 * URIs and options to Prepage. Making one must be cheap, as every build makes them all.
 */
public interface SourceProvider {
  /** How its URIs start, in lower case, such as {@code riak://} or {@code jdbc:}. */
  List<String> uriStarts();

  /** A request has no other options than these, and one value of each that is not repeatable. */
  List<SourceOption> options();

  /** Checks the request, without connecting. */
  Source source(StoreRequest request);

  /** Connects to the bucket, for {@code prepage load}. */
  default BucketLoader loader(StoreRequest request) {
    throw PrepageException.usage(
        "cannot load into " + uriStarts().get(0) + ", which Prepage only reads");
  }
}
