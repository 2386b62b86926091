package dev.prepage.cli;

import dev.prepage.model.time.DurationText;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's duration. */
final class Durations implements ITypeConverter<Duration> {
  /** For an option where no time at all makes sense. */
  static final class OrZero implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return text.matches("0+(d|h|m|s|ms)?") ? Duration.ZERO : new Durations().convert(text);
    }
  }

  @Override
  public Duration convert(String text) {
    String problem =
        "\"" + text + "\" is not a duration above zero: write it as in 90s, 15m, 1h30m or 2d";
    return DurationText.parse(text).orElseThrow(() -> new TypeConversionException(problem));
  }
}
