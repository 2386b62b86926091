package dev.prepage.store;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.SourceOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks the options that a user gave against those of the source, so that no source has to. */
final class GivenOptions {
  private GivenOptions() {}

  static void check(Map<String, List<String>> given, List<SourceOption> known, String source) {
    new TreeMap<>(given)
        .forEach(
            (name, values) -> {
              SourceOption option =
                  known.stream()
                      .filter(each -> each.name().equals(name))
                      .findFirst()
                      .orElseThrow(() -> unknown(name, known, source));
              if (values.size() > 1 && !option.repeatable()) {
                throw PrepageException.usage("give one " + option + " for " + source);
              }
            });
  }

  private static PrepageException unknown(String name, List<SourceOption> known, String source) {
    List<String> names = known.stream().map(SourceOption::toString).toList();
    return PrepageException.usage(
        "--%s is not an option of %s: leave it out%s"
            .formatted(
                name, source, names.isEmpty() ? "" : ", or use " + String.join(", ", names)));
  }
}
