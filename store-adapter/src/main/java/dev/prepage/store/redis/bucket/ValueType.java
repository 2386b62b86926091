package dev.prepage.store.redis.bucket;

import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.protocol.ProtocolKeyword;
import java.util.Arrays;
import java.util.Optional;

/** The Redis types that hold an entry, and how each is read. */
enum ValueType {
  STRING("string", CommandType.GET),
  HASH("hash", CommandType.HGETALL),
  JSON("ReJSON-RL", CommandType.JSON_GET);

  private final String redisName;
  private final CommandType command;

  ValueType(String redisName, CommandType command) {
    this.redisName = redisName;
    this.command = command;
  }

  /** By what TYPE answers. */
  static Optional<ValueType> named(String redisName) {
    return Arrays.stream(values()).filter(type -> type.redisName.equals(redisName)).findFirst();
  }

  /** Reads the whole value, given the key alone. */
  ProtocolKeyword command() {
    return command;
  }
}
