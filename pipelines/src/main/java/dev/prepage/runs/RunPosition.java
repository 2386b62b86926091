package dev.prepage.runs;

import java.io.Serializable;

/** Where a row and its item begin in the two files of their run. */
public record RunPosition(long row, long item) implements Serializable {
  public static final RunPosition START = new RunPosition(0, 0);
}
