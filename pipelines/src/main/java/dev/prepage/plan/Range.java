package dev.prepage.plan;

import dev.prepage.model.Bytes;
import dev.prepage.temp.TempFolder;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempOutput;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the order. Only its first and last group can reach into other ranges; the groups
 * between them may be many, and are in a file.
 *
 * @param from the key at which it begins
 * @param edges none, the only group, or the first and the last
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
record Range(byte[] from, List<GroupShare> edges, @Nullable Inner inner) implements Serializable {

  /** A file of groups, each as its count, its length and its values. */
  record Inner(String file, long bytes, long groups) implements Serializable {
    private static final int HEADER_BYTES = 12;

    static void write(TempOutput out, GroupShare share) {
      byte[] group = share.group();
      out.write(
          new Bytes(HEADER_BYTES + group.length)
              .appendLong(share.count())
              .appendInt(group.length)
              .append(group));
    }

    /** Reads the group at a position. */
    private static GroupShare read(TempInput in, long position) {
      int header = in.load(position, HEADER_BYTES);
      long count = Bytes.longAt(in.array(), header);
      int length = Bytes.intAt(in.array(), header + Long.BYTES);
      int at = in.load(position + HEADER_BYTES, length);
      return new GroupShare(Arrays.copyOfRange(in.array(), at, at + length), 0, count, count);
    }
  }

  /** All its groups in order, read as they are asked for. */
  Iterator<GroupShare> shares(TempFolder temp) {
    if (inner == null) {
      return edges.iterator();
    }
    long end = inner.bytes;
    var in = new TempInput(temp, inner.file, end, 64 << 10);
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
        GroupShare between = Inner.read(in, position);
        position += Inner.HEADER_BYTES + between.group().length;
        return between;
      }
    };
  }
}
