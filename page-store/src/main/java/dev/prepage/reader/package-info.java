/** Reads published listings. Applications start at {@link dev.prepage.reader.PageReader}. */
@NullMarked
package dev.prepage.reader;

import org.jspecify.annotations.NullMarked;
