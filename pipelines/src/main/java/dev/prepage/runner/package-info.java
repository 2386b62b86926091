/** Sets Beam's runners up, runs a pipeline on one, and brings back its results or its failure. */
@NullMarked
package dev.prepage.runner;

import org.jspecify.annotations.NullMarked;
