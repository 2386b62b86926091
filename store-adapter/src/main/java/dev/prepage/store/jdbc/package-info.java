/** The rows of an SQL query, through JDBC. */
@NullMarked
package dev.prepage.store.jdbc;

import org.jspecify.annotations.NullMarked;
