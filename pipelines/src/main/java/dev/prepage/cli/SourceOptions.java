package dev.prepage.cli;

import dev.prepage.store.Sources;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A mixin of the options that sources declare, and the values that were given for them. */
final class SourceOptions {
  private final List<SourceOption> options;
  private final Map<String, List<String>> given = new LinkedHashMap<>();

  /** Where {@code --command} runs. */
  Path workFolder = Path.of("");

  SourceOptions(List<SourceOption> options) {
    this.options = options;
  }

  /** The bucket that these files, globs and folders, or this one URI, stand for. */
  Source open(List<String> locations) {
    return Sources.open(locations, given, workFolder);
  }

  @Spec
  void declareIn(CommandSpec command) {
    options.forEach(option -> command.addOption(specOf(option)));
  }

  private OptionSpec specOf(SourceOption option) {
    Class<?> type = option.path() ? Path.class : String.class;
    var value = new Value(option.name());
    return OptionSpec.builder(option.toString())
        .paramLabel(option.label())
        .description(option.description().replace("%", "%%"))
        .type(option.repeatable() ? List.class : type)
        .auxiliaryTypes(type)
        .getter(value)
        .setter(value)
        .hasInitialValue(false)
        .build();
  }

  /** Holds what picocli sets, as a field would. */
  private final class Value implements IGetter, ISetter {
    private final String name;
    private @Nullable Object value;

    Value(String name) {
      this.name = name;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As picocli declares it.
    public <T> @Nullable T get() {
      return (T) value;
    }

    @Override
    public <T> @Nullable T set(@Nullable T next) {
      value = next;
      Stream<?> values = next instanceof List<?> list ? list.stream() : Stream.ofNullable(next);
      given.put(name, values.map(Object::toString).toList());
      return null;
    }
  }
}
