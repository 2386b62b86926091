/** Turns files, globs and folders into the files to read. */
@NullMarked
package dev.prepage.store.file.find;

import org.jspecify.annotations.NullMarked;
