package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.store.live.Recorder.Destination;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds out, changing nothing, whether a listing can take some changes. For one thread. */
public final class ChangeCheck {
  private final String listing;
  private final Recorder recorder;
  private final Destination target;
  private final ChangeShaper shaper;
  private final long most;
  private final long logged;
  private final Set<ByteBuffer> keys = new HashSet<>();
  private boolean puts;

  ChangeCheck(String listing, Recorder recorder) {
    this.listing = listing;
    this.recorder = recorder;
    target = recorder.begin();
    shaper = target.generation().shaper();
    most = target.generation().rules().listing().maxChanges();
    logged = recorder.log().state().rows();
  }

  /** How many parts the listing's keys have. */
  public int keyParts() {
    return shaper.keyParts();
  }

  /** Whether a put needs a key beside its entry. */
  public boolean keyedByStore() {
    return shaper.keyedByStore();
  }

  /** Throws with a cause that names the listing. The caller knows the place. */
  public void add(Change change) throws BadEntryException {
    try {
      keys.add(ByteBuffer.wrap(shaper.shape(change, target.time(), 0).row().key()));
    } catch (BadEntryException e) {
      throw new BadEntryException(change.refusal(listing, e.getMessage()).getMessage());
    }
    puts |= change.entry() != null;
    if (keys.size() > Math.max(logged, limit())) {
      throw PrepageException.refused(recorder.whyNoRoom(target));
    }
  }

  /** Adds removals, and finishes. */
  public void allRemovals(List<Change> removals) {
    try {
      for (Change removal : removals) {
        add(removal);
      }
    } catch (BadEntryException e) {
      throw PrepageException.usage(e.getMessage());
    }
    finish();
  }

  /** Refuses unless there is room for all that was added. */
  public void finish() {
    long room = puts && recorder.isCrowded() ? 0 : Math.max(0, limit() - logged);
    if (keys.size() > room && recorder.log().countAbsent(keys) > room) {
      throw PrepageException.refused(recorder.whyNoRoom(target));
    }
  }

  private long limit() {
    return puts ? most : Math.max(most, most + (most + 9) / 10);
  }
}
