/** Reads CSV and TSV files, one entry a row. */
@NullMarked
package dev.prepage.store.file.csv;

import org.jspecify.annotations.NullMarked;
