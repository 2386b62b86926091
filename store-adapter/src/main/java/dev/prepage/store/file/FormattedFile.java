package dev.prepage.store.file;

import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.ListedFile;

/** A file, and the format in which it is read. */
record FormattedFile(ListedFile file, Format format) {}
