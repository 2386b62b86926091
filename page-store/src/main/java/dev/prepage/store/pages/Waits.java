package dev.prepage.store.pages;

import java.time.Duration;

/**
 * The times of a publication.
 *
 * @param leaseTerm how long a lease outlasts a holder that stops renewing it
 * @param forReplicas how long replicas may take to confirm a write
 */
record Waits(Duration leaseTerm, Duration forReplicas) {
  static final Waits USUAL = new Waits(Duration.ofSeconds(20), Duration.ofSeconds(30));
}
