/** Turns the rows of any table into JSON. */
@NullMarked
package dev.prepage.store.rows;

import org.jspecify.annotations.NullMarked;
