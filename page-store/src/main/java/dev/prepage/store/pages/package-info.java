/** Publishes generations of pages to Redis, and keeps, rolls back and removes them. */
@NullMarked
package dev.prepage.store.pages;

import org.jspecify.annotations.NullMarked;
