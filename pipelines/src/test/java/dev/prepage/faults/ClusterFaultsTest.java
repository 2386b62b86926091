package dev.prepage.faults;

import dev.prepage.build.Phase;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterFaultsTest {
  private static final Random RANDOM = new Random(3);
  private static ClusterFaults faults;

  @BeforeAll
  static void start(@TempDir Path folder) {
    faults = new ClusterFaults(folder);
  }

  @AfterAll
  static void dropLeavesNothing() {
    try (ClusterFaults ending = faults) {
      ending.rig.dropAll();
      ending.rig.assertUnharmed();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SLOT_MOVE, PLAIN",
    "FAILOVER, INDEXED",
    "PRIMARY_KILLED, GROUPED",
    "FAILOVER, COMPACT"
  })
  void theResultIsCompleteOrNothingIsPublished(ClusterFault fault, Shape shape) {
    faults.inject(fault, Phase.WRITE, shape, RANDOM);
    faults.rig.assertUnharmed();
  }
}
