/** Copies what can be read only once into a file. */
@NullMarked
package dev.prepage.store.file.pipe;

import org.jspecify.annotations.NullMarked;
