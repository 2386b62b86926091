package dev.prepage.model.listing;

/**
 * What a build made of a live listing's changes.
 *
 * @param puts how many puts stand in for what the source lacks
 * @param hidden how many of the source's entries removals hide
 * @param expired how many puts passed the horizon with this build, and never reached the source
 * @param unfit how many puts the listing's options can no longer read; their entries are left out
 */
public record Replayed(long puts, long hidden, long expired, long unfit) {}
