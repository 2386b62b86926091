/**
 * Connections to Redis as it is deployed: one server, Cluster or Sentinel, with TLS and ACL users.
 */
@NullMarked
package dev.prepage.store.redis;

import org.jspecify.annotations.NullMarked;
