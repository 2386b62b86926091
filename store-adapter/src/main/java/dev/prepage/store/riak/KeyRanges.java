package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cuts a bucket into key ranges of equal size. Riak has no plan of its own to offer, so the cuts
 * come from a pass over the keys alone, which costs a small part of what the values do.
 */
final class KeyRanges {
  private static final int KEYS_PER_PAGE = 50_000;
  private static final int KEYS_PER_MARK = 128;
  private static final int MOST_MARKS = 1 << 18;
  private static final int FEWEST_MARKS_PER_RANGE = 64;
  private static final int MOST_RANGES = 1024;

  private KeyRanges() {}

  static CountedScan scan(RiakBucket bucket, RiakClient client, boolean byGets) {
    KeySample listed = listKeys(bucket, client);
    List<ByteString> marks = listed.marks();
    int count = Math.max(1, Math.min(marks.size() / FEWEST_MARKS_PER_RANGE, MOST_RANGES));
    var ranges = new ArrayList<Partition>();
    for (int i = 0; i < count; i++) {
      int from = marks.size() * i / count;
      int to = marks.size() * (i + 1) / count;
      ByteString end = to == marks.size() ? null : marks.get(to);
      ranges.add(new KeyRange(bucket, i, List.copyOf(marks.subList(from, to)), end, byGets));
    }
    return new CountedScan(List.copyOf(ranges), listed.keys());
  }

  private static KeySample listKeys(RiakBucket bucket, RiakClient client) {
    var marks = new KeySample(KEYS_PER_MARK, MOST_MARKS);
    Optional<ByteString> next = Optional.empty();
    do {
      Optional<ByteString> page = next;
      long keysBefore = marks.keys();
      next =
          client.call(
              bucket.timeout(),
              marks::keys,
              riak ->
                  Optional.ofNullable(
                      riak.listSortedKeys(page.orElse(null), KEYS_PER_PAGE, marks::add)));
      if (next.isPresent() && (next.equals(page) || marks.keys() == keysBefore)) {
        throw PrepageException.failed(
            bucket + ": Riak repeated a continuation, so its list of keys would never end");
      }
    } while (next.isPresent());
    return marks;
  }
}
