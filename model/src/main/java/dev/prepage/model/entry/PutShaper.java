package dev.prepage.model.entry;

import dev.prepage.model.StoredEntry;
import java.time.Instant;
import java.util.List;

/** Shapes entries that join a live listing one by one, each at its own time. For one thread. */
public final class PutShaper {
  private final EntryRules rules;
  private final boolean dependsOnTime;
  private EntryShaper shaper;
  private Instant now;

  /** Takes rules that are {@linkplain EntryRules#settledBy settled}. */
  public PutShaper(EntryRules rules) {
    this.rules = rules;
    dependsOnTime =
        rules.options().where().stream().anyMatch(c -> c.operand().text().startsWith("now"));
    shaper = new EntryShaper(List.of(rules));
    now = rules.now();
  }

  /**
   * Returns a view that holds until the next call.
   *
   * @param storeKey ignored if the listing has key fields
   * @param time what {@code now} and {@code @modified} mean
   */
  public ShapedEntry shape(List<String> storeKey, byte[] json, Instant time)
      throws BadEntryException {
    boolean keyedByStore = rules.keyFields().isEmpty();
    if (keyedByStore && storeKey.isEmpty()) {
      throw new BadEntryException(
          "the entry has no key, and the listing's keys are its store's: give it with --as"
              + " KEY, in a message's field key, or to put(key, json)");
    }
    if (dependsOnTime && !time.equals(now)) {
      shaper = new EntryShaper(List.of(rules.at(time)));
      now = time;
    }
    shaper.scan(new StoredEntry(keyedByStore ? storeKey : List.of(), json, time, null));
    ShapedEntry shaped = shaper.shape(0);
    if (shaped.key().length() == 0) {
      throw new BadEntryException(
          "the entry lacks its key: " + String.join(", ", rules.keyFields()));
    }
    return shaped;
  }
}
