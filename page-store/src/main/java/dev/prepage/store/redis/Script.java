package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import io.lettuce.core.ScriptOutputType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/**
 * A Lua script that answers with strings. It is sent whole each time: Redis's cache is volatile.
 */
public final class Script {
  private final byte[] source;

  private Script(byte[] source) {
    this.source = source;
  }

  /** Loads a resource that lies beside a class. */
  public static Script of(Class<?> neighbour, String name) {
    try (InputStream script = neighbour.getResourceAsStream(name)) {
      return new Script(Objects.requireNonNull(script).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One script, in which the other can call this one's functions. */
  public Script followedBy(Script other) {
    return new Script(new Bytes().append(source).append(other.source).toArray());
  }

  /** An argument is bytes, or is sent as its text. The script must be safe to run twice. */
  public List<String> run(Redis redis, List<String> keys, List<?> arguments) {
    byte[][] names = bytes(keys);
    byte[][] values = bytes(arguments);
    List<byte[]> reply =
        Attempts.patiently(
            () ->
                redis.await(redis.commands().eval(source, ScriptOutputType.MULTI, names, values)));
    return reply.stream().map(part -> new String(part, UTF_8)).toList();
  }

  private static byte[][] bytes(List<?> values) {
    return values.stream()
        .map(value -> value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8))
        .toArray(byte[][]::new);
  }
}
