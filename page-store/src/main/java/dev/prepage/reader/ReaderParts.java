package dev.prepage.reader;

import org.jspecify.annotations.Nullable;

/** What all reads of one {@link PageReader} share. */
record ReaderParts(GetWindow window, @Nullable LocalCache cache, Layouts layouts, Binder binder) {}
