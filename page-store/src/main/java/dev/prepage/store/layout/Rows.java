package dev.prepage.store.layout;

import java.util.List;

/**
 * Consecutive rows of a {@link Ranked}.
 *
 * @param total how many rows there are in all
 */
public record Rows<T>(List<T> list, long total) {}
