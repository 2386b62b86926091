package dev.prepage.plan.read;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An entry that could not be read.
 *
 * @param place names it, if it has a key; else the source can name its partition and position
 */
public record Reject(int partition, long position, @Nullable String place, String cause)
    implements Serializable {}
