package dev.prepage.reader;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.reader.Cursor.Direction;

/**
 * One end of a slice, which becomes a {@link Cursor} only if the caller asks for it.
 *
 * @param anchor the item beside it
 */
record Gap(Direction direction, long offset, JsonSpan anchor, long passed) {}
