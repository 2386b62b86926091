/** Cuts JSON files into entries. */
@NullMarked
package dev.prepage.store.file.json;

import org.jspecify.annotations.NullMarked;
