package dev.prepage.reader;

import java.util.List;

/**
 * One group of a listing.
 *
 * @param values one for each {@code --group-by} field
 */
public record Group(List<String> values, long totalEntries, long totalPages) {}
