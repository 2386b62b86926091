/** Leaves one entry for each key. */
@NullMarked
package dev.prepage.plan.keys;

import org.jspecify.annotations.NullMarked;
