package dev.prepage.store.riak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.Stores;
import dev.prepage.store.source.StoreRequest;
import org.junit.jupiter.api.Test;

class RiakBucketTest {
  private static final String URI = "riak://127.0.0.1";

  @Test
  void namesItselfWithTheDefaultPortAndNoPassword() {
    assertThat(RiakBucket.of(StoreRequest.of("riak://builder:s3cret@127.0.0.1,[::1]:9", "posts")))
        .hasToString("riak://127.0.0.1:8087,[::1]:9, bucket \"posts\"");
  }

  @Test
  void refusesWhatItHasNoUseFor() {
    assertRefused(StoreRequest.of(URI + "/posts", "posts"), "name the bucket with --bucket");
    assertRefused(StoreRequest.of(URI + "?tls=true", "posts"), "no parameter \"tls\"");
    assertRefused(StoreRequest.of(URI + "?cacert=ca.pem", "posts"), "needs a user");
    assertRefused(StoreRequest.of(URI + "?read=fast", "posts"), "read=folds");
    assertRefused(StoreRequest.of(URI), "one bucket");
    assertRefused(StoreRequest.of(URI).with("bucket", "a", "b"), "one --bucket");
    assertRefused(StoreRequest.of(URI, "a").with("bucket-type", ""), "--bucket-type is empty");
    assertRefused(StoreRequest.of(URI, "a").with("skip-keys", "*"), "--skip-keys");
  }

  private static void assertRefused(StoreRequest request, String advice) {
    assertThatThrownBy(() -> Stores.source(request))
        .isInstanceOfSatisfying(
            PrepageException.class,
            e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE))
        .hasMessageContaining(advice);
  }
}
