package dev.prepage.write;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import java.io.Serializable;

/** A generation to write, and the plan to write it from. */
public record Target(StoredMeta meta, Plan plan) implements Serializable {}
