/** Splits the order into ranges and counts them, which gives every page its place: the plan. */
@NullMarked
package dev.prepage.plan.ranges;

import org.jspecify.annotations.NullMarked;
