/** Reads a live listing: its generation, with the changes since laid over it. */
@NullMarked
package dev.prepage.store.overlay;

import org.jspecify.annotations.NullMarked;
