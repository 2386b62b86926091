package dev.prepage.plan.keys;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.plan.read.KeyClaim;
import dev.prepage.plan.read.KeyFacts;
import dev.prepage.runs.HashShare;
import dev.prepage.runs.IndexFiles;
import dev.prepage.runs.Workspace;
import dev.prepage.store.tree.IndexRow;
import java.util.function.LongConsumer;

/** Files the facts that the winning claims of one share of the keys carry. */
final class FactNotes {
  private final Hasher64 xxh3 = Hashing.xxh3_64();
  private final Bytes key = new Bytes();
  private final Bytes facts = new Bytes();
  private final IndexFiles files;
  private long digest;

  private FactNotes(Workspace workspace) {
    files = new IndexFiles(workspace);
  }

  static KeyFacts of(HashShare share, Workspace workspace, LongConsumer progress) {
    var notes = new FactNotes(workspace);
    KeyContest.findWinners(share, workspace, progress, notes::add);
    return new KeyFacts(notes.files.finish(), notes.digest);
  }

  private void add(byte[] claim, int offset, int length) {
    int keyStart = offset + KeyClaim.KEY;
    int factsStart = KeyClaim.rankEnd(claim, offset, length);
    key.clear().append(claim, keyStart, KeyClaim.keyEnd(claim, offset) - keyStart);
    facts.clear().append(claim, factsStart, offset + length - factsStart);
    long hash = IndexRow.hashOf(key.array(), 0, key.length());
    IndexRow.appendFacts(files.begin(), key, facts);
    files.end(hash);
    digest += xxh3.hashLongLongToLong(hash, xxh3.hashBytesToLong(facts.array(), 0, facts.length()));
  }
}
