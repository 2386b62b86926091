/** What the reader needs of a stored listing, whatever its layout, and how plain pages give it. */
@NullMarked
package dev.prepage.store.layout;

import org.jspecify.annotations.NullMarked;
