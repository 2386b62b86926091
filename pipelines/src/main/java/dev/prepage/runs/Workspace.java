package dev.prepage.runs;

import dev.prepage.temp.TempStore;
import java.io.Serializable;

/** Where a build's tasks keep their files, and how large they make them. */
public record Workspace(TempStore temp, Sizes sizes) implements Serializable {}
