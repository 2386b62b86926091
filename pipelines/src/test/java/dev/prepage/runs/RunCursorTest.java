package dev.prepage.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.entry.EntryShaper;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.model.listing.Listing;
import dev.prepage.temp.Pieces;
import dev.prepage.temp.TempFolder;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempOutput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCursorTest {
  private static final int ENTRIES = 12 * Marks.ROWS_APART;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(int entry, byte[] key, String item) {}

  @TempDir Path parent;
  private final Random random = new Random(1);
  private final List<Row> rows = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countingByMarksEqualsCountingRowByRow(boolean masked) throws BadEntryException {
    var folder = new TempFolder(parent.toString());
    Run run = masked ? maskSome(write(folder), folder) : write(folder);

    for (int round = 0; round < 200; round++) {
      int from = round % 5 == 0 ? 0 : nearAMark(0);
      int to = nearAMark(from);
      byte[] start = from == 0 ? new byte[0] : rows.get(from).key();
      byte[] bound = rows.get(to).key();
      var oneByOne = new Tally();
      for (var row = new RunCursor(folder, run, 0, start, 512); row.isBelow(bound); row.advance()) {
        row.addTo(oneByOne);
      }
      var cursor = new RunCursor(folder, run, 0, start, 512);
      var counted = new Tally();

      cursor.countBelow(bound, counted);

      assertThat(counted.rows()).isEqualTo(to - from);
      assertThat(counted).usingRecursiveComparison().isEqualTo(oneByOne);
      var next = new Bytes();
      cursor.appendItem(next);
      assertThat(next).hasToString(rows.get(to).item());
    }
  }

  @Test
  void aHeldRunTakesNoMoreHeapThanItAskedFor() throws BadEntryException {
    TempFolder folder = TempFolder.under(parent.toString());
    folder.make();
    folder.holdOnHeap(1 << 20, false);

    Run run = write(folder);

    assertThat(new TempInput(folder, run.file(), 0, 0).array())
        .hasSize((int) run.marksStart() + run.marksLength());
    assertThat(new TempInput(folder, run.items().file(), 0, 0).array())
        .hasSize((int) run.items().length());
    folder.remove();
  }

  private int nearAMark(int least) {
    int mark = random.nextInt(least, rows.size()) / Marks.ROWS_APART * Marks.ROWS_APART;
    return Math.max(least, Math.min(rows.size() - 1, mark + random.nextInt(-1, 3)));
  }

  private Run write(TempFolder folder) throws BadEntryException {
    Listing listing = Listing.named("posts").key("id").sort("score").build();
    var rules = new EntryRules(listing, EntryTraits.VALUES_ONLY, Instant.EPOCH);
    var shaper = new EntryShaper(List.of(rules));
    var builder = new RunBuilder(1 << 20);
    for (int id = 0; id < ENTRIES; id++) {
      Integer score = random.nextInt(3) == 0 ? null : random.nextInt(100_000);
      byte[] json = "{\"id\":%s,\"score\":%s}".formatted(id, score).getBytes(UTF_8);
      shaper.scan(json, 0, json.length);
      ShapedEntry entry = shaper.shape(0);
      builder.add(entry);
      rows.add(new Row(id, entry.order().toArray(), entry.item().toString()));
    }
    rows.sort((a, b) -> Arrays.compareUnsigned(a.key(), b.key()));
    return builder.write(folder, Pieces.WHOLE, new ArrayList<>());
  }

  private Run maskSome(Run run, TempFolder folder) {
    var dropped = new BitSet();
    random.ints(100, 0, ENTRIES).forEach(dropped::set);
    rows.removeIf(row -> dropped.get(row.entry()));
    try (TempOutput out = folder.create("mask")) {
      out.write(Arrays.copyOf(dropped.toByteArray(), run.maskBytes()), 0, run.maskBytes());
      return run.masked(out.file());
    }
  }
}
