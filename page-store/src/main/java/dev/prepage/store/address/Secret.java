package dev.prepage.store.address;

import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where to find a password. It holds only a reference, so it can be serialized into a job: a worker
 * in another process looks in its own environment.
 */
public final class Secret implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Map<String, UUID> HANDLES = new ConcurrentHashMap<>();
  private static final Map<UUID, String> PASSWORDS = new ConcurrentHashMap<>();

  private final @Nullable UUID handle;
  private final String variable;

  private Secret(@Nullable UUID handle, String variable) {
    this.handle = handle;
    this.variable = variable;
  }

  /**
   * The password from the URI, else the value of {@code variable}, else the content of the file
   * that {@code variable_FILE} names.
   */
  public static Secret of(@Nullable String fromUri, String variable) {
    if (fromUri == null) {
      return new Secret(null, variable);
    }
    UUID handle = HANDLES.computeIfAbsent(fromUri, password -> UUID.randomUUID());
    PASSWORDS.put(handle, fromUri);
    return new Secret(handle, variable);
  }

  /** Looks the password up anew, so a rotated file takes effect. */
  public Optional<String> reveal() {
    return reveal(System::getenv);
  }

  Optional<String> reveal(UnaryOperator<@Nullable String> environment) {
    return Optional.ofNullable(handle)
        .map(PASSWORDS::get)
        .or(() -> unlessEmpty(environment.apply(variable)))
        .or(() -> unlessEmpty(environment.apply(variable + "_FILE")).map(this::firstLine));
  }

  /** The environment variable, for messages. */
  public String variable() {
    return variable;
  }

  private String firstLine(String file) {
    try {
      return Files.readString(Path.of(file)).lines().findFirst().orElse("");
    } catch (IOException e) {
      // The name is left out: a password put into the wrong variable would show here.
      throw PrepageException.usage(
          "cannot read the file that " + variable + "_FILE names: check its path and permissions");
    }
  }

  private static Optional<String> unlessEmpty(@Nullable String text) {
    return Optional.ofNullable(text).filter(value -> !value.isEmpty());
  }

  @Override
  public String toString() {
    return "$" + variable;
  }
}
