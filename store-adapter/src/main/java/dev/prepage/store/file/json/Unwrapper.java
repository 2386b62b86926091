package dev.prepage.store.file.json;

import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.json.FieldPath;
import dev.prepage.model.json.JsonText;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.RecordSink;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the entries that stand at a path in each document, holding only one entry at a time. */
final class Unwrapper implements RecordReader {
  private static final int NAMES_SHOWN = 10;

  /** An array or object that the walk is inside. */
  private static final class Level {
    final long start;
    final boolean object;

    /** How many steps of the path lead here; -1 for an array of documents. */
    final int depth;

    final List<String> names = new ArrayList<>();
    long count;
    boolean hasStep;

    Level(long start, boolean object, int depth) {
      this.start = start;
      this.object = object;
      this.depth = depth;
    }
  }

  private final JsonWalk walk;
  private final List<String> steps;
  private final String option;
  private final boolean keyed;
  private final Deque<Level> levels = new ArrayDeque<>();

  Unwrapper(JsonWalk walk, FieldPath path, boolean keyed) {
    this.walk = walk;
    this.steps = path.steps();
    this.option = "--entries " + (steps.isEmpty() ? "." : path);
    this.keyed = keyed;
  }

  Optional<Boolean> startsKeyed() throws IOException {
    return Optional.ofNullable(toNextEntry()).map(holder -> holder.object);
  }

  @Override
  public boolean readBatch(RecordSink sink) throws IOException {
    for (long until = walk.position() + Window.READ_BYTES; walk.position() < until; ) {
      Level holder = toNextEntry();
      if (holder == null) {
        return false;
      }
      give(holder, sink);
    }
    return true;
  }

  private void give(Level holder, RecordSink sink) throws IOException {
    if (holder.object != keyed) {
      throw walk.refusal(
          holder.start,
          option + " is " + kind(holder.object) + " here, but was " + kind(keyed) + " before");
    }
    String key = keyed ? walk.name() : null;
    if (!walk.passValue()) {
      sink.tooLarge(walk.valueStart());
    } else if (key == null) {
      sink.record(walk.bytes(), walk.valueOffset(), walk.valueLength(), walk.valueStart());
    } else {
      int offset = walk.valueOffset();
      sink.entry(
          new StoredEntry(
              key, Arrays.copyOfRange(walk.bytes(), offset, offset + walk.valueLength())));
    }
  }

  /** Stops before an entry, and returns what holds it; null at the end of the file. */
  private @Nullable Level toNextEntry() throws IOException {
    while (true) {
      Level level = levels.peek();
      if (level == null) {
        if (walk.peek() == JsonWalk.END) {
          return null;
        }
        enter(walk.peek() == '[' && !startsWithIndex() ? -1 : 0);
      } else if (!hasNext(level)) {
        leave(level);
      } else if (level.depth == steps.size()) {
        return level;
      } else if (level.depth >= 0) {
        followStep(level);
      } else if (steps.isEmpty() && !walk.startsPage()) {
        return level;
      } else {
        enter(0);
      }
    }
  }

  private boolean startsWithIndex() {
    return !steps.isEmpty() && steps.get(0).matches("\\d+");
  }

  private void enter(int depth) throws IOException {
    boolean object = walk.peek() == '{';
    long start = walk.position();
    if (!walk.take('{') && !walk.take('[')) {
      walk.passValue();
      throw walk.refusal(
          start,
          (levels.isEmpty() ? "not a JSON document: " : "")
              + option
              + " needs an array or an object here");
    }
    levels.push(new Level(start, object, depth));
  }

  /** Passes the comma or the closing bracket. A comma before that bracket changes nothing. */
  private boolean hasNext(Level level) throws IOException {
    char closer = level.object ? '}' : ']';
    boolean separated = level.count++ == 0 || walk.take(',');
    if (walk.take(closer)) {
      return false;
    }
    if (!separated) {
      throw walk.expected("',' or '" + closer + "'");
    }
    return true;
  }

  private void followStep(Level level) throws IOException {
    String name = level.object ? walk.name() : String.valueOf(level.count - 1);
    if (name.equals(steps.get(level.depth))) {
      level.hasStep = true;
      enter(level.depth + 1);
    } else {
      walk.passValue();
      if (level.object && level.names.size() < NAMES_SHOWN) {
        level.names.add(JsonText.excerpt(name));
      }
    }
  }

  /** A document without the path, such as an API's error, stands for entries that are missing. */
  private void leave(Level level) {
    if (level.depth >= 0 && level.depth < steps.size() && !level.hasStep) {
      throw lacksStep(level);
    }
    levels.pop();
  }

  private PrepageException lacksStep(Level level) {
    return walk.refusal(
        level.start,
        "%s: %s here has no %s%s"
            .formatted(
                option,
                level.object ? "the object" : "the array",
                JsonText.excerpt(steps.get(level.depth)),
                level.names.isEmpty() ? "" : "; it has " + String.join(", ", level.names)));
  }

  private static String kind(boolean object) {
    return object ? "an object" : "an array";
  }
}
