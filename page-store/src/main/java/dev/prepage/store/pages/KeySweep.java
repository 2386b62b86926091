package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.IntegerOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Applies one command to any number of keys, in batches too small to hold up a reader. */
final class KeySweep {
  private static final int KEYS_PER_COMMAND = 256;
  private static final String EXPIRE_ALL =
      "local call, keys, millis = redis.call, KEYS, ARGV[1] "
          + "for i = 1, #keys do call('PEXPIRE', keys[i], millis) end return 0";

  /** Keys that are named one at a time and never held together. */
  interface Keys {
    void forEach(Consumer<String> key);
  }

  /** A command with the arguments that stand before and after its keys. */
  private record Command(CommandType type, List<String> before, List<String> after) {}

  private final Redis redis;
  private final IntFunction<Command> commandForKeys;
  private final int keysPerCommand;
  private final CommandWindow window;
  private final List<byte[]> batch = new ArrayList<>();
  private int batchBytes;
  private long keysWithoutEffect;

  private KeySweep(Redis redis, IntFunction<Command> commandForKeys, int keysPerCommand) {
    this.redis = redis;
    this.commandForKeys = commandForKeys;
    this.keysPerCommand = keysPerCommand;
    this.window =
        new CommandWindow(
            redis, reply -> keysWithoutEffect -= reply instanceof Long count ? count : 0);
  }

  static long countMissing(Redis redis, Keys keys) {
    return sweep(redis, keys, count -> new Command(CommandType.EXISTS, List.of(), List.of()));
  }

  static void remove(Redis redis, Keys keys) {
    sweep(redis, keys, count -> new Command(CommandType.UNLINK, List.of(), List.of()));
  }

  /** Redis has no command that expires several keys; a script saves a reply for each. */
  static void expire(Redis redis, Keys keys, Duration after) {
    List<String> millis = List.of(Long.toString(after.toMillis()));
    sweep(
        redis,
        keys,
        count ->
            count == 1
                ? new Command(CommandType.PEXPIRE, List.of(), millis)
                : new Command(
                    CommandType.EVAL, List.of(EXPIRE_ALL, Integer.toString(count)), millis));
  }

  private static long sweep(Redis redis, Keys keys, IntFunction<Command> command) {
    if (!redis.isCluster()) {
      try {
        return Attempts.patiently(() -> new KeySweep(redis, command, KEYS_PER_COMMAND).run(keys));
      } catch (PrepageException e) {
        if (!Redis.wantsOneSlot(e)) {
          throw e;
        }
      }
    }
    return Attempts.patiently(() -> new KeySweep(redis, command, 1).run(keys));
  }

  private long run(Keys keys) {
    keys.forEach(this::add);
    sendBatch();
    window.drain();
    return keysWithoutEffect;
  }

  private void add(String key) {
    batch.add(key.getBytes(UTF_8));
    batchBytes += key.length();
    if (batch.size() == keysPerCommand) {
      sendBatch();
    }
  }

  private void sendBatch() {
    if (!batch.isEmpty()) {
      Command command = commandForKeys.apply(batch.size());
      CommandArgs<byte[], byte[]> arguments = arguments(command);
      var count = new IntegerOutput<>(ByteArrayCodec.INSTANCE);
      keysWithoutEffect += batch.size();
      window.add(batchBytes, () -> redis.commands().dispatch(command.type, count, arguments));
      batch.clear();
      batchBytes = 0;
    }
  }

  private CommandArgs<byte[], byte[]> arguments(Command command) {
    var arguments = new CommandArgs<>(ByteArrayCodec.INSTANCE);
    command.before.forEach(arguments::add);
    arguments.addKeys(batch);
    command.after.forEach(arguments::add);
    return arguments;
  }
}
