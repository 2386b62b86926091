package dev.prepage.store.file.json;

import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.ByteSearch;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.RecordSink;
import java.io.IOException;

/**
 * Cuts one part of a file into records, without validating them. All forms share one grammar, so a
 * file may change form anywhere: records follow each other, alone or as the elements of an array.
 */
final class RecordCutter implements RecordReader {
  private static final int LOOKAHEAD = 64;
  private static final long NONE = -1;

  private final FilePart part;
  private final Window window;
  private final RecordEnd recordEnd = new RecordEnd();
  private final Debris debris = new Debris();

  private boolean begun;
  private long position;
  private long recordStart = NONE;
  private boolean skipping;
  private boolean isDebris;

  /** A broken record was followed this far; following others as far would take quadratic time. */
  private long followedUpTo;

  /** The index at which the window's last whole line ends. */
  private int linesEnd;

  private long lineIndent;
  private boolean atLineStart = true;
  private boolean anythingSeen;
  private boolean inArray;
  private boolean arrayIsWholeFile;
  private boolean arrayHasBrokenRecord;
  private boolean afterClosingBrace;
  private long lastRecordStart;

  RecordCutter(FilePart part, Window window) {
    this.part = part;
    this.window = window;
    this.position = window.start();
  }

  @Override
  public boolean readBatch(RecordSink sink) throws IOException {
    if (begun) {
      window.fill(recordStart == NONE || skipping ? position : recordStart);
    }
    begun = true;
    cut(sink);
    return !window.atEnd();
  }

  /** Gives the sink every record that ends in the window. */
  private void cut(RecordSink sink) {
    linesEnd =
        ByteSearch.afterLastNewline(window.bytes(), window.indexOf(position), window.length());
    while ((recordStart != NONE || beginRecord(sink)) && finishRecord(sink)) {
      recordStart = NONE;
    }
    if (window.atEnd() && inArray) {
      if (arrayIsWholeFile && part.endsFile()) {
        throw PrepageException.refused(
            part.file().name()
                + ": the JSON array is never closed, so the file is truncated or has a stray quote"
                + " or bracket; export it again");
      }
      abandonArray(sink);
    }
  }

  /** Passes what stands between records, and returns whether one starts in the window. */
  private boolean beginRecord(RecordSink sink) {
    byte[] bytes = window.bytes();
    int limit = window.length() - (window.atEnd() ? 0 : LOOKAHEAD);
    int i = window.indexOf(position);
    while (i < limit) {
      byte next = bytes[i];
      if (ByteSearch.isBlank(next)) {
        atLineStart |= next == '\n';
        lineIndent = next == '\n' ? 0 : lineIndent + (atLineStart ? 1 : 0);
        i++;
      } else if (window.hasByteOrderMark(i)) {
        i += Window.BYTE_ORDER_MARK_BYTES;
      } else if (punctuation(next, i)) {
        atLineStart = false;
        afterClosingBrace = false;
        anythingSeen = true;
        i++;
      } else {
        if (inArray && next == '{' && atLineStart && afterClosingBrace) {
          abandonArray(sink);
        }
        anythingSeen = true;
        isDebris = debris.continuesWith(next, lineIndent);
        int afterLines = inArray || isDebris ? i : cutLines(i, sink);
        if (afterLines == i) {
          begin(i);
          return true;
        }
        atLineStart = true;
        afterClosingBrace = true;
        lineIndent = 0;
        i = afterLines;
      }
    }
    position = window.start() + i;
    return false;
  }

  /** Acts on a comma, or a bracket around records, and returns whether it was one. */
  private boolean punctuation(byte next, int index) {
    if (inArray) {
      inArray = next != ']';
      return next == ']' || next == ',';
    }
    if (next == '[' && holdsRecords(index + 1)) {
      inArray = true;
      arrayIsWholeFile = !anythingSeen;
      arrayHasBrokenRecord = false;
      lastRecordStart = window.start() + index;
      return true;
    }
    return next == ',' && !atLineStart;
  }

  /** Tells an array of entries from a line such as {@code ["a",1]} or {@code [INFO] done}. */
  private boolean holdsRecords(int from) {
    int limit = Math.min(window.length(), from + LOOKAHEAD / 2);
    for (int i = from; i < limit; i++) {
      byte next = window.bytes()[i];
      if (next == '\n' || !ByteSearch.isBlank(next)) {
        return next == '\n' || next == '{' || next == '[' || next == ']' || window.has(i, "null");
      }
    }
    return true;
  }

  private void abandonArray(RecordSink sink) {
    inArray = false;
    if (!arrayHasBrokenRecord) {
      sink.unreadable(lastRecordStart + 1, "the array goes on with neither ',' nor ']' after this");
    }
  }

  /**
   * The fast path: lines that are plainly one object each. Gives just what {@link RecordEnd} would,
   * and returns the index at which it leaves off.
   */
  private int cutLines(int from, RecordSink sink) {
    byte[] bytes = window.bytes();
    int start = from;
    while (start < linesEnd && bytes[start] == '{') {
      int next = sink.line(bytes, start, linesEnd, window.start() + start);
      next = next < 0 ? cutLine(start, sink) : next;
      if (next < 0) {
        break;
      }
      start = next;
    }
    return start;
  }

  /** Returns where the next line starts, or -1 unless it plainly starts another object. */
  private int cutLine(int start, RecordSink sink) {
    byte[] bytes = window.bytes();
    int limit = window.length() - "}\r\n{".length();
    int i = start;
    while ((i = ByteSearch.newlineOr('}', bytes, i, limit)) < limit && bytes[i] == '}') {
      byte next = bytes[++i];
      if (next != ',' && next != '}' && next != ']') {
        int newline = next == '\r' ? i + 1 : i;
        if (bytes[newline] != '\n' || bytes[newline + 1] != '{' || i - start > Limits.ENTRY_BYTES) {
          break;
        }
        sink.record(bytes, start, i - start, window.start() + start);
        return newline + 1;
      }
    }
    return -1;
  }

  private void begin(int index) {
    position = window.start() + index;
    recordStart = position;
    lastRecordStart = position;
    atLineStart = false;
    skipping = false;
    recordEnd.begin(window.bytes()[index], lineIndent, inArray);
    if (position < followedUpTo) {
      recordEnd.keepToOwnLines();
    }
  }

  /** Returns whether the record ended in the window. */
  private boolean finishRecord(RecordSink sink) {
    advanceTo(skipping ? window.end() : Math.min(window.end(), recordStart + Window.KEPT_BYTES));
    if (!recordEnd.found() && !skipping && position - recordStart == Window.KEPT_BYTES) {
      recordEnd.keepToOwnLines();
      if (!recordEnd.found()) {
        skipping = true;
        sink.tooLarge(recordStart);
        advanceTo(window.end());
      }
    }
    if (!recordEnd.found()) {
      if (!window.atEnd()) {
        return false;
      }
      recordEnd.endOfInput(position);
    }
    arrayHasBrokenRecord |= recordEnd.broken();
    if (skipping) {
      resumeAfterSkipping();
    } else {
      give(sink);
    }
    return true;
  }

  private void advanceTo(long limit) {
    long base = window.start();
    position =
        base
            + recordEnd.advance(
                window.bytes(), window.indexOf(position), window.indexOf(limit), base);
  }

  private void give(RecordSink sink) {
    int start = window.indexOf(recordStart);
    int end = ByteSearch.trimmedEnd(window.bytes(), start, window.indexOf(recordEnd.end()));
    if (end - start > Limits.ENTRY_BYTES) {
      sink.tooLarge(recordStart);
    } else if (isDebris) {
      sink.unreadable(recordStart, Debris.CAUSE);
    } else {
      sink.record(window.bytes(), start, end - start, recordStart);
    }
    if (recordEnd.broken() && !isDebris) {
      debris.follows(window.bytes()[start], lineIndent);
    }
    afterClosingBrace = window.bytes()[end - 1] == '}';
    followedUpTo = Math.max(followedUpTo, position);
    position = recordEnd.end();
  }

  /** The blanks between the record's end and here may have left the window. */
  private void resumeAfterSkipping() {
    afterClosingBrace = recordEnd.lastVisible() == '}';
    atLineStart = recordEnd.broken();
  }
}
