package dev.prepage.build;

/**
 * The size of a listing's values in Redis, without Redis's own overhead. That of plain pages is an
 * estimate, and so is that of a dry run.
 *
 * @param written by this build; a dry run gives what a first build would write
 * @param shared taken over from the generation before
 * @param held by all kept generations, with each shared block counted once
 */
public record StoredBytes(boolean compact, long written, long shared, long held) {}
