/** A file's bytes, uncompressed, and the seam through which a format reads them. */
@NullMarked
package dev.prepage.store.file.content;

import org.jspecify.annotations.NullMarked;
