package dev.prepage.store.tree;

import java.io.Serializable;

/**
 * Names a node by who wrote it, never by its content. So a name is never used again, and a clean-up
 * that was paused cannot remove what a later build has written.
 *
 * @param part which of the generation's writers wrote it
 * @param number counts that writer's nodes from 0
 */
public record NodeId(String generation, int part, int number) implements Serializable {}
