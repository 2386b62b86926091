package dev.prepage.plan.read;

import dev.prepage.runs.HashedFile;
import dev.prepage.runs.Run;
import java.io.Serializable;
import java.util.List;

/**
 * What reading one partition left for one listing.
 *
 * @param keyFiles the {@link KeyClaim}s of each run; none if the listing has no keys
 */
public record PartitionRuns(ReadAccount account, List<Run> runs, List<HashedFile> keyFiles)
    implements Serializable {}
