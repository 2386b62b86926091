package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Every n-th key of a bucket. Ranges between marks hold equally many entries, whatever the keys
 * look like. The marks only divide the work: a key that they missed is in some range all the same.
 */
final class KeySample {
  static final Comparator<ByteString> KEY_ORDER = ByteString.unsignedLexicographicalComparator();

  private final int mostMarks;
  private List<ByteString> marks = new ArrayList<>(List.of(ByteString.EMPTY));
  private ByteString lastKey = ByteString.EMPTY;
  private long spacing;
  private long keys;

  /** The spacing doubles whenever the marks would be more than {@code mostMarks}. */
  KeySample(int spacing, int mostMarks) {
    this.spacing = spacing;
    this.mostMarks = mostMarks;
  }

  /** Ignores a key that is not past the last, as after a repeated request. */
  void add(ByteString key) {
    if (KEY_ORDER.compare(key, lastKey) <= 0) {
      return;
    }
    if (keys > 0 && keys % spacing == 0) {
      marks.add(key);
    }
    if (marks.size() > mostMarks) {
      dropEveryOtherMark();
    }
    lastKey = key;
    keys++;
  }

  long keys() {
    return keys;
  }

  /** In ascending order, starting with the empty key, which comes before every other. */
  List<ByteString> marks() {
    return marks;
  }

  private void dropEveryOtherMark() {
    var kept = new ArrayList<ByteString>();
    for (int i = 0; i < marks.size(); i += 2) {
      kept.add(marks.get(i));
    }
    marks = kept;
    spacing *= 2;
  }
}
