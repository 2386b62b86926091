/** Reads a bucket into sorted runs, and accounts for every entry. */
@NullMarked
package dev.prepage.plan.read;

import org.jspecify.annotations.NullMarked;
