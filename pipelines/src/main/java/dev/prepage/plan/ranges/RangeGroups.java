package dev.prepage.plan.ranges;

import dev.prepage.model.Bytes;
import dev.prepage.model.listing.Listing;
import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempOutput;
import dev.prepage.temp.TempStore;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one range. Only its first and last can reach into other ranges; the inner ones may
 * be many, and are in a file.
 *
 * @param edges none, the only group, or the first and the last
 * @param inner each group as its count, its length and its values
 */
record RangeGroups(
    List<GroupShare> edges, @Nullable TempFile inner, long innerGroups, long innerPages)
    implements Serializable {
  private static final int HEADER_BYTES = 12;

  RangeGroups withEdges(List<GroupShare> placed) {
    return new RangeGroups(placed, inner, innerGroups, innerPages);
  }

  /** All its groups in order, read as they are asked for. */
  Iterator<GroupShare> shares(TempStore temp) {
    if (inner == null) {
      return edges.iterator();
    }
    long end = inner.length();
    var in = new TempInput(temp, inner);
    return new Iterator<>() {
      private int edgesGiven;
      private long position;

      @Override
      public boolean hasNext() {
        return edgesGiven < edges.size();
      }

      @Override
      public GroupShare next() {
        if (edgesGiven == 0 || position == end) {
          return edges.get(edgesGiven++);
        }
        int header = in.load(position, HEADER_BYTES);
        long count = Bytes.longAt(in.array(), header);
        int length = Bytes.intAt(in.array(), header + Long.BYTES);
        int at = in.load(position + HEADER_BYTES, length);
        position += HEADER_BYTES + length;
        return new GroupShare(Arrays.copyOfRange(in.array(), at, at + length), 0, count, count);
      }
    };
  }

  /** Takes groups in order. Keeps the first and the latest, and writes out those between. */
  static final class GroupWriter implements AutoCloseable {
    private final TempStore temp;
    private final Listing listing;
    private final List<GroupShare> edges = new ArrayList<>();
    private final Bytes record = new Bytes();
    private @Nullable TempOutput inner;
    private long innerGroups;
    private long innerPages;

    GroupWriter(TempStore temp, Listing listing) {
      this.temp = temp;
      this.listing = listing;
    }

    void add(GroupShare share) {
      if (edges.size() == 2) {
        GroupShare between = edges.remove(1);
        if (inner == null) {
          inner = new TempOutput(temp, "groups");
        }
        byte[] group = between.group();
        inner.write(
            record.clear().appendLong(between.count()).appendInt(group.length).append(group));
        innerGroups++;
        innerPages += between.pages(listing);
      }
      edges.add(share);
    }

    RangeGroups written() {
      return new RangeGroups(edges, inner == null ? null : inner.file(), innerGroups, innerPages);
    }

    @Override
    public void close() {
      if (inner != null) {
        inner.close();
      }
    }
  }
}
