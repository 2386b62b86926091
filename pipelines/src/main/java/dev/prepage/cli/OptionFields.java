package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The fields of an options class, by the names that job files use. The class's annotations are the
 * one definition of each option's name and type.
 */
final class OptionFields {
  private final Map<String, OptionSpec> byFlag;

  OptionFields(CommandSpec options) {
    byFlag = options.optionsMap();
  }

  static OptionFields of(Object options) {
    return new OptionFields(CommandSpec.forAnnotatedObject(options));
  }

  static String nameOf(OptionSpec option) {
    return option.longestName().substring("--".length());
  }

  List<String> names() {
    return byFlag.values().stream().map(OptionFields::nameOf).toList();
  }

  boolean has(String name) {
    return byFlag.containsKey("--" + name);
  }

  /** Sets the fields that these typed values name, and passes over the other values. */
  void setAll(Map<String, Object> values) {
    values.forEach(
        (name, value) -> {
          if (has(name)) {
            option(name).setValue(value);
          }
        });
  }

  /** What the texts mean as the value of that field. A path is relative to the job file. */
  Object convert(String name, List<String> texts, Path jobFile) {
    OptionSpec option = option(name);
    if (!option.isMultiValue()) {
      if (texts.size() != 1) {
        throw PrepageException.usage("\"" + name + "\" can be given only once, and is not a list");
      }
      return convert(option, texts.get(0), jobFile);
    }
    var values = new ArrayList<Object>();
    for (String text : texts) {
      String separator = option.splitRegex();
      Stream<String> parts =
          separator.isEmpty() ? Stream.of(text) : Arrays.stream(text.split(separator));
      parts.forEach(part -> values.add(convert(option, part, jobFile)));
    }
    return values;
  }

  private static Object convert(OptionSpec option, String text, Path jobFile) {
    Class<?> type = option.auxiliaryTypes()[0];
    try {
      if (option.converters().length > 0) {
        return option.converters()[0].convert(text);
      } else if (type.isEnum()) {
        return constant(type, text);
      }
      return switch (type.getSimpleName()) {
        case "String" -> text;
        case "Path" -> jobFile.resolveSibling(text);
        case "int", "Integer" -> Integer.valueOf(text);
        case "long", "Long" -> Long.valueOf(text);
        case "boolean", "Boolean" -> truth(text);
        default -> throw new AssertionError("job files cannot give a " + type);
      };
    } catch (NumberFormatException e) {
      throw invalid(option, "\"" + text + "\" is not a whole number, or is too large");
    } catch (InvalidPathException e) {
      throw invalid(option, "it is not a path: " + e.getReason());
    } catch (Exception e) {
      throw invalid(option, String.valueOf(e.getMessage()));
    }
  }

  private static Object constant(Class<?> type, String text) {
    List<?> constants = List.of(type.getEnumConstants());
    for (Object constant : constants) {
      if (constant.toString().equalsIgnoreCase(text)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(
        "it is one of " + constants.toString().toLowerCase(Locale.ROOT));
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new IllegalArgumentException("it is true or false");
    };
  }

  private static PrepageException invalid(OptionSpec option, String why) {
    return PrepageException.usage("invalid value for \"" + nameOf(option) + "\": " + why);
  }

  private OptionSpec option(String name) {
    return Objects.requireNonNull(byFlag.get("--" + name));
  }
}
