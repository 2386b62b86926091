package dev.prepage.runs;

import java.io.Serializable;

/** A key from a run, standing for this many bytes of the items around it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
public record Sample(byte[] key, long bytes) implements Serializable {}
