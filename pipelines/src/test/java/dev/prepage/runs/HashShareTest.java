package dev.prepage.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.temp.TempStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HashShareTest {
  private record Filed(int source, long hash, String body) {}

  @TempDir Path folder;

  @Test
  void theSharesGiveEachRecordOnceInItsShardWhetherOrNotItsFileWasMerged() {
    for (int seed = 0; seed < 12; seed++) {
      var random = new Random(seed);
      var sizes = new Sizes(2_000, 1 << random.nextInt(14), 200, 1 + random.nextInt(400), 128);
      var workspace = new Workspace(TempStore.at(folder.toString()), sizes);
      var written = new ArrayList<Filed>();
      var files = new ArrayList<HashedFile>();
      for (int source = 0; source < 6; source++) {
        var records = new HashedRecords();
        for (int n = random.nextInt(3) * random.nextInt(200); n > 0; n--) {
          var record =
              new Filed(source, new Random(random.nextInt(300)).nextLong() * 31_337, "r" + n);
          records.begin().append(record.body);
          records.end(record.hash);
          written.add(record);
        }
        files.add(records.write(workspace.temp(), "keys"));
      }
      HashedFile twice =
          HashedFile.merge(
              workspace, List.of(files.get(1), HashedFile.merge(workspace, files.subList(2, 5))));

      List<Filed> read = readAll(List.of(files.get(0), twice, files.get(5)), workspace);

      // The sort is stable, so this also compares the order of the records with one hash.
      read.sort(Comparator.comparingLong(Filed::hash));
      written.sort(Comparator.comparingLong(Filed::hash));
      assertThat(read).isEqualTo(written);
    }
  }

  private static List<Filed> readAll(List<HashedFile> files, Workspace workspace) {
    var read = new ArrayList<Filed>();
    var shardsDone = new ArrayList<Integer>();
    for (HashShare share : HashShare.split(files, Long.MAX_VALUE, workspace.sizes())) {
      share.read(
          workspace,
          (source, hash, bytes, offset, length) -> {
            assertThat(((hash >>> 32) * share.shards()) >>> 32).isEqualTo(shardsDone.size());
            read.add(new Filed(source, hash, new String(bytes, offset, length, UTF_8)));
          },
          shardsDone::add);
    }
    return read;
  }
}
