/** Where a server is, and where to find its password. */
@NullMarked
package dev.prepage.store.address;

import org.jspecify.annotations.NullMarked;
