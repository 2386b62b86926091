package dev.prepage.plan.read;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.runs.Workspace;
import java.io.Serializable;
import java.util.List;

/**
 * What every reading task knows.
 *
 * @param keySeed drawn anew for each build, so that no choice of keys can crowd one shard
 */
public record ReadJob(List<EntryRules> rules, Workspace workspace, long keySeed)
    implements Serializable {}
