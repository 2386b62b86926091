package dev.prepage.faults;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick choice of the faults. {@code ./run bench faults} injects each at every moment. */
class ServerFaultsTest {
  private static final Random RANDOM = new Random(3);
  private static ServerFaults faults;

  @BeforeAll
  static void start(@TempDir Path folder) {
    faults = new ServerFaults(folder);
  }

  @AfterAll
  static void dropLeavesNothing() {
    try (ServerFaults ending = faults) {
      ending.rig.dropAll();
      ending.rig.assertUnharmed();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "KILL, READ",
    "KILL, CHECK",
    "KILL, WRITE",
    "KILL, VERIFY",
    "KILL, PUBLISH",
    "KILL, EXPIRE",
    "SIGTERM, WRITE",
    "PAUSE_PAST_THE_LEASE, WRITE",
    "FULL_TEMP_DISK, READ",
    "INTERRUPT, VERIFY",
    "SECOND_BUILD, WRITE",
    "OVERTAKEN, PUBLISH",
    "ROLLBACK, PUBLISH",
    "CUT_CONNECTION, WRITE",
    "LOST_REPLY, PUBLISH",
    "LOST_PAGE, VERIFY",
    "RESTART, WRITE",
    "RESTART_EMPTY, WRITE",
    "RESTART_EMPTY, RETIRE",
    "FULL_NOEVICTION, CHECK",
    "FULL_NOEVICTION, WRITE",
    "FULL_ALLKEYS_LRU, CHECK",
    "FULL_ALLKEYS_LRU, WRITE"
  })
  void readersSeeWholeListingsAndNothingLeaks(ServerFault fault, CyclePoint moment) {
    faults.inject(fault, moment, Shape.any(RANDOM));
    faults.rig.assertUnharmed();
  }

  @ParameterizedTest
  @CsvSource({"KILL, VERIFY", "OVERTAKEN, EXPIRE", "ROLLBACK, WRITE", "RESTART_EMPTY, WRITE"})
  void sharedBlocksStayAndOthersGo(ServerFault fault, CyclePoint moment) {
    faults.inject(fault, moment, Shape.COMPACT);
    faults.rig.assertUnharmed();
  }
}
