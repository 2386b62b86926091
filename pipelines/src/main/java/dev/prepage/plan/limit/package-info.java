/** Totals what a listing's limit keeps. */
@NullMarked
package dev.prepage.plan.limit;

import org.jspecify.annotations.NullMarked;
