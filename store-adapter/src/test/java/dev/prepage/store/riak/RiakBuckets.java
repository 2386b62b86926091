package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.StoreRequest;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Fills and reads the bucket "posts" of a fake. */
final class RiakBuckets {
  private RiakBuckets() {}

  /** Stores each number, padded with spaces, under the prefix and the number. */
  static void fill(FakeRiak riak, String prefix, int count, int padding) throws IOException {
    for (int n = 0; n < count; n++) {
      byte[] frame =
          new MessageWriter()
              .text(1, "posts")
              .text(2, prefix + n)
              .message(4, new MessageWriter().text(1, n + " ".repeat(padding)))
              .frame(FakeBackend.PUT);
      riak.backend.answer(FakeBackend.PUT, Fields.of(ByteString.copyFrom(frame).substring(5)));
    }
  }

  static StoreRequest posts(String uri) {
    return StoreRequest.of(uri, "posts");
  }

  static CollectingSink read(String uri) {
    return CollectingSink.readAll(RiakSource.open(posts(uri)));
  }

  static List<Integer> numbersIn(CollectingSink read) {
    return read.values().stream().map(String::strip).map(Integer::valueOf).sorted().toList();
  }

  static List<Integer> numbersBelow(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
