package dev.prepage.store.tree;

/** A view of one stored row: the start of its key, and its value. It keeps its node in memory. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Row(byte[] bytes, int prefixStart, int prefixEnd, int valueStart, int valueEnd) {}
