package dev.prepage.runs;

import java.io.Serializable;

/** The stretch of a run that a task expects to read. It may read on past the end. */
public record RunSlice(Run run, RunPosition from, RunPosition to) implements Serializable {}
