package dev.prepage.faults;

import static dev.prepage.faults.CyclePoint.CHECK;
import static dev.prepage.faults.CyclePoint.EXPIRE;
import static dev.prepage.faults.CyclePoint.LEASED;
import static dev.prepage.faults.CyclePoint.PUBLISH;
import static dev.prepage.faults.CyclePoint.READ;
import static dev.prepage.faults.CyclePoint.VERIFY;
import static dev.prepage.faults.CyclePoint.WRITE;

import java.util.EnumSet;
import java.util.List;

/** What can befall a build on one server, and between which moments. */
enum ServerFault {
  KILL(LEASED, EXPIRE),
  SIGTERM(LEASED, EXPIRE),
  PAUSE_PAST_THE_LEASE(CHECK, EXPIRE),
  FULL_TEMP_DISK(READ, READ),
  INTERRUPT(LEASED, EXPIRE),
  SECOND_BUILD(CHECK, EXPIRE),
  OVERTAKEN(CHECK, EXPIRE),
  ROLLBACK(CHECK, PUBLISH),
  CUT_CONNECTION(LEASED, EXPIRE),
  LOST_REPLY(CHECK, EXPIRE),
  LOST_PAGE(VERIFY, VERIFY),
  RESTART(LEASED, EXPIRE),
  RESTART_EMPTY(CHECK, EXPIRE),
  FULL_NOEVICTION(CHECK, WRITE),
  FULL_ALLKEYS_LRU(CHECK, WRITE);

  private final CyclePoint first;
  private final CyclePoint last;

  ServerFault(CyclePoint first, CyclePoint last) {
    this.first = first;
    this.last = last;
  }

  List<CyclePoint> moments() {
    return List.copyOf(EnumSet.range(first, last));
  }

  /** Whether it starts a JVM, which takes seconds. */
  boolean isSlow() {
    return compareTo(FULL_TEMP_DISK) <= 0;
  }
}
