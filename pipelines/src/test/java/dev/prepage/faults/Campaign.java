package dev.prepage.faults;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Many faults in a seeded order: nine in ten on one server, the rest on a cluster. */
public final class Campaign {
  private record Pick(ServerFault fault, CyclePoint moment) {}

  private final Random random;
  private final List<Shape> shapes;
  private final Map<String, Integer> injected = new TreeMap<>();
  private final List<String> torn = new ArrayList<>();
  private final List<String> leaked = new ArrayList<>();
  private long walks;

  private Campaign(long seed, Predicate<String> listings) {
    shapes = Stream.of(Shape.values()).filter(shape -> listings.test(shape.listing())).toList();
    random = new Random(seed);
  }

  /**
   * Throws if a build ends in a way that its fault does not explain.
   *
   * @param listings chooses those whose builds suffer, by their names
   */
  public static Campaign run(int faults, long seed, Predicate<String> listings, Path folder)
      throws Exception {
    var campaign = new Campaign(seed, listings);
    campaign.onServer(faults - faults / 10, Files.createDirectory(folder.resolve("server")));
    campaign.onCluster(faults / 10, Files.createDirectory(folder.resolve("cluster")));
    return campaign;
  }

  public Map<String, Integer> injected() {
    return injected;
  }

  public long walks() {
    return walks;
  }

  public List<String> tornReads() {
    return torn;
  }

  public List<String> leaks() {
    return leaked;
  }

  /** Every fault at every moment once, and then only the quick ones again. */
  private void onServer(int count, Path folder) {
    try (var faults = new ServerFaults(folder)) {
      var picks = new ArrayList<Pick>();
      while (picks.size() < count) {
        picks.addAll(shuffledPicks(picks.isEmpty()));
      }
      for (Pick pick : picks.subList(0, count)) {
        inject(
            pick.fault(),
            pick.moment(),
            shape -> faults.inject(pick.fault(), pick.moment(), shape));
      }
      finish(faults.rig);
    }
  }

  private List<Pick> shuffledPicks(boolean slowOnesToo) {
    var picks = new ArrayList<Pick>();
    Stream.of(ServerFault.values())
        .filter(fault -> slowOnesToo || !fault.isSlow())
        .forEach(fault -> fault.moments().forEach(moment -> picks.add(new Pick(fault, moment))));
    Collections.shuffle(picks, random);
    return picks;
  }

  private void onCluster(int count, Path folder) {
    List<ClusterFault> kinds = List.of(ClusterFault.values());
    try (var faults = new ClusterFaults(folder)) {
      for (int n = 0; n < count; n++) {
        ClusterFault fault = kinds.get(n % kinds.size());
        var phase = ClusterFaults.PHASES.get(n % ClusterFaults.PHASES.size());
        inject(fault, phase, shape -> faults.inject(fault, phase, shape, random));
      }
      finish(faults.rig);
    }
  }

  private void inject(Enum<?> fault, Enum<?> when, Consumer<Shape> injection) {
    Shape shape = shapes.get(random.nextInt(shapes.size()));
    try {
      injection.accept(shape);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(fault + " at " + when + " of " + shape + ", after " + injected, e);
    }
    injected.merge(fault.name(), 1, Integer::sum);
  }

  private void finish(Rig rig) {
    rig.dropAll();
    walks += rig.readers.walks();
    torn.addAll(rig.readers.torn());
    leaked.addAll(rig.leaked());
  }
}
