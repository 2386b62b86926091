/** The first pipeline, which works out where every page begins. Each stage has a package below. */
@NullMarked
package dev.prepage.plan;

import org.jspecify.annotations.NullMarked;
