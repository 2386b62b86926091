package dev.prepage.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the scenarios named on the command line. */
@CommandLine.Command(name = "./run bench", showDefaultValues = true)
public final class BenchMain implements Callable<Integer> {
  private static final String SUFFIX = "Scenario.class";

  @Parameters(paramLabel = "NAME", description = "The scenarios to run; all if none is named.")
  List<String> names = List.of();

  @Option(names = "--scale", description = "Multiplies every size; 0.01 is a quick trial.")
  double scale = 1;

  @Option(names = "--runs", description = "How many runs each median is taken from.")
  int runs = 3;

  @Option(names = "--rest", description = "Idle seconds before each build, as on a schedule.")
  int rest;

  @Option(
      names = "--only",
      description = "Only the rows whose name contains this text, or one of A|B.")
  String only = "";

  @Option(names = "--list", description = "Prints the scenarios' names.")
  boolean list;

  @Option(names = "--help", usageHelp = true)
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new BenchMain()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    SortedMap<String, String> known = scenarioClasses();
    if (list || !known.keySet().containsAll(names)) {
      System.out.println("Scenarios: " + String.join(" ", known.keySet()));
      return list ? 0 : 2;
    }
    System.out.printf(
        "%d cores, Java %s, median of %d, %d s of rest%n",
        Runtime.getRuntime().availableProcessors(), Runtime.version(), runs, rest);
    int exit = 0;
    for (String name : names.isEmpty() ? List.copyOf(known.keySet()) : names) {
      Scenario scenario =
          Class.forName(known.get(name))
              .asSubclass(Scenario.class)
              .getDeclaredConstructor()
              .newInstance();
      if (names.isEmpty() && scenario.onlyByName()) {
        continue;
      }
      System.out.printf("%n## %s%n", name);
      try (var bench = new Bench(scale, runs, rest, only)) {
        scenario.run(bench);
      } catch (Exception | AssertionError failure) {
        System.out.println(name + " failed:");
        failure.printStackTrace(System.out);
        exit = 1;
      }
    }
    return exit;
  }

  private static SortedMap<String, String> scenarioClasses() throws IOException {
    var classes = new TreeMap<String, String>();
    Path folder = Bench.CLASSES.resolve(Bench.class.getPackageName().replace('.', '/'));
    try (var files = Files.newDirectoryStream(folder, "?*" + SUFFIX)) {
      for (Path file : files) {
        String stem = file.getFileName().toString().replace(SUFFIX, "");
        classes.put(
            stem.toLowerCase(Locale.ROOT), Bench.class.getPackageName() + "." + stem + "Scenario");
      }
    }
    return classes;
  }
}
