/**
 * Changes a live listing. The log holds the last change of each key, and is the truth; an overlay
 * is made from it for whichever generation becomes current.
 */
@NullMarked
package dev.prepage.store.live;

import org.jspecify.annotations.NullMarked;
