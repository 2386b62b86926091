package dev.prepage.plan.keys;

import dev.prepage.model.Bytes;
import dev.prepage.plan.read.KeyClaim;
import dev.prepage.runs.HashShare;
import dev.prepage.runs.TaggedEntries;
import dev.prepage.runs.Workspace;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Finds, among the {@link KeyClaim}s to one key, all but the one that stays. Holds only the best
 * claim so far to each key, so one key that repeats without end costs no memory.
 */
final class KeyContest {
  /** A held claim comes after its run's number and its length. */
  private static final int HELD_HEADER = 8;

  private static final int USUAL_CLAIM_BYTES = 40;

  private final TaggedEntries losers;
  private final Bytes held;

  /** Open addressing: the hash's low half, then one more than the claim's offset in held. */
  private long[] table;

  private int keys;

  /** Sees a claim. The array is valid during the call only. */
  @FunctionalInterface
  interface ClaimVisitor {
    void claim(byte[] bytes, int offset, int length);
  }

  /** Gives the losers among one share of the keys to a receiver, in batches for each run. */
  static void findLosers(
      HashShare share,
      Workspace workspace,
      LongConsumer progress,
      BiConsumer<Integer, int[]> receiver) {
    var losers = new TaggedEntries(receiver);
    decide(share, workspace, progress, losers, contest -> {});
    losers.flush();
  }

  /** Shows a visitor the claim that stays for each key of a share. */
  static void findWinners(
      HashShare share, Workspace workspace, LongConsumer progress, ClaimVisitor visitor) {
    var ignored = new TaggedEntries((run, losers) -> {});
    decide(share, workspace, progress, ignored, contest -> contest.visitHeld(visitor));
  }

  private static void decide(
      HashShare share,
      Workspace workspace,
      LongConsumer progress,
      TaggedEntries losers,
      Consumer<KeyContest> afterShard) {
    // A shard that is far larger than usual may be one key, over and over.
    var contest =
        new KeyContest(losers, Math.min(share.shardBytes(), 2 * workspace.sizes().shardBytes()));
    share.read(
        workspace,
        contest::add,
        shard -> {
          afterShard.accept(contest);
          contest.clear();
          progress.accept(0);
        });
  }

  /** Starts with room for about this many bytes of claims, and grows if there are more. */
  private KeyContest(TaggedEntries losers, int expectedBytes) {
    this.losers = losers;
    table = new long[Integer.highestOneBit(expectedBytes / USUAL_CLAIM_BYTES * 3 + 4)];
    held = new Bytes(expectedBytes);
  }

  /** Claims come in input order, so that the later of two with equal ranks stays. */
  private void add(int run, long hash, byte[] claim, int offset, int length) {
    int slot = find((int) hash, claim, offset);
    if (table[slot] == 0) {
      table[slot] = hash << 32 | (hold(run, claim, offset, length) + 1);
      if (++keys > table.length / 4 * 3) {
        grow();
      }
      return;
    }
    byte[] array = held.array();
    int at = (int) table[slot] - 1;
    int rival = at + HELD_HEADER;
    int rivalLength = Bytes.intAt(array, at + 4);
    if (Arrays.compareUnsigned(
            claim,
            offset + KeyClaim.KEY,
            KeyClaim.rankEnd(claim, offset, length),
            array,
            rival + KeyClaim.KEY,
            KeyClaim.rankEnd(array, rival, rivalLength))
        < 0) {
      losers.add(run, KeyClaim.taggedEntry(claim, offset));
      return;
    }
    losers.add(Bytes.intAt(array, at), KeyClaim.taggedEntry(array, rival));
    if (length <= rivalLength) {
      int end = held.length();
      held.truncate(at);
      hold(run, claim, offset, length);
      held.truncate(end);
    } else {
      table[slot] = hash << 32 | (hold(run, claim, offset, length) + 1);
    }
  }

  private void visitHeld(ClaimVisitor visitor) {
    for (long occupant : table) {
      if (occupant != 0) {
        int at = (int) occupant - 1;
        visitor.claim(held.array(), at + HELD_HEADER, Bytes.intAt(held.array(), at + 4));
      }
    }
  }

  /** Makes ready for keys that none of the earlier claims has. */
  private void clear() {
    Arrays.fill(table, 0);
    held.clear();
    keys = 0;
  }

  private int find(int hash, byte[] claim, int offset) {
    int slot = hash & (table.length - 1);
    while (table[slot] != 0
        && !((int) (table[slot] >>> 32) == hash && sameKey(slot, claim, offset))) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private boolean sameKey(int slot, byte[] claim, int offset) {
    byte[] array = held.array();
    int rival = (int) table[slot] - 1 + HELD_HEADER;
    return Arrays.equals(
        claim,
        offset + KeyClaim.KEY,
        KeyClaim.keyEnd(claim, offset),
        array,
        rival + KeyClaim.KEY,
        KeyClaim.keyEnd(array, rival));
  }

  private int hold(int run, byte[] claim, int offset, int length) {
    int at = held.length();
    held.appendInts(run, length).append(claim, offset, length);
    return at;
  }

  private void grow() {
    long[] old = table;
    table = new long[old.length * 2];
    for (long occupant : old) {
      if (occupant != 0) {
        int slot = (int) (occupant >>> 32) & (table.length - 1);
        while (table[slot] != 0) {
          slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = occupant;
      }
    }
  }
}
