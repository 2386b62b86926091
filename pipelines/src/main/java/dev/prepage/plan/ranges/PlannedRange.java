package dev.prepage.plan.ranges;

import dev.prepage.model.listing.Listing;
import dev.prepage.runs.RunSlice;
import java.io.Serializable;
import java.util.List;

/** A stretch of the order, with all that a task needs to {@linkplain PageWalk walk} its pages. */
public final class PlannedRange implements Serializable {
  private static final long serialVersionUID = 1;

  final Listing listing;
  final List<RunSlice> slices;
  final RangeGroups groups;

  PlannedRange(Listing listing, List<RunSlice> slices, RangeGroups groups) {
    this.listing = listing;
    this.slices = slices;
    this.groups = groups;
  }

  public Listing listing() {
    return listing;
  }
}
