package dev.prepage.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A command to run as a whole process. */
record Program(List<String> command, Map<String, String> variables) {
  static Program of(Object... command) {
    return new Program(List.of(), Map.of()).with(command);
  }

  static Program java(Object... args) {
    return of(Path.of(System.getProperty("java.home"), "bin", "java")).with(args);
  }

  Program with(Object... args) {
    var longer = new ArrayList<>(command);
    Arrays.stream(args).map(String::valueOf).forEach(longer::add);
    return new Program(longer, variables);
  }

  Program env(String name, Object value) {
    var more = new HashMap<>(variables);
    more.put(name, value.toString());
    return new Program(command, more);
  }

  /** For a program that the scenario watches or stops itself. */
  ProcessBuilder builder() {
    var builder = new ProcessBuilder(new ArrayList<>(command));
    builder.environment().putAll(variables);
    return builder;
  }

  /** Runs to its end under GNU time, and throws unless it succeeds. */
  Usage run() throws IOException, InterruptedException {
    Path report = Files.createTempFile("prepage-time", null);
    Path out = Files.createTempFile("prepage-out", null);
    Path err = Files.createTempFile("prepage-err", null);
    try {
      ProcessBuilder builder = builder().redirectOutput(out.toFile()).redirectError(err.toFile());
      builder.command().addAll(0, List.of("time", "-f", "%U %S %M", "-o", report.toString()));
      long start = System.nanoTime();
      int exit = builder.start().waitFor();
      double seconds = (System.nanoTime() - start) / 1e9;
      if (exit != 0) {
        throw new IOException(command + " exited with " + exit + ":\n" + Files.readString(err));
      }
      double[] figures =
          Arrays.stream(Files.readString(report).strip().split(" "))
              .mapToDouble(Double::parseDouble)
              .toArray();
      return new Usage(seconds, figures[0], figures[1], figures[2] / 1024, Files.readString(out));
    } finally {
      Files.delete(report);
      Files.delete(out);
      Files.delete(err);
    }
  }
}
