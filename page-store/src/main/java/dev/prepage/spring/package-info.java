/** A reader for Spring Boot applications, and Spring Data's pages. Nothing else needs Spring. */
@NullMarked
package dev.prepage.spring;

import org.jspecify.annotations.NullMarked;
