/**
 * Immutable, counted trees of compressed blocks, which the generations of a compact listing share:
 * their format, and how they are built, searched and walked. Nothing here talks to Redis.
 */
@NullMarked
package dev.prepage.store.tree;

import org.jspecify.annotations.NullMarked;
