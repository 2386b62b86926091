/** The few Beam transforms of which both pipelines are made: fork, run tasks, join. */
@NullMarked
package dev.prepage.steps;

import org.jspecify.annotations.NullMarked;
