/** Tries again what may pass by itself. */
@NullMarked
package dev.prepage.store.retry;

import org.jspecify.annotations.NullMarked;
