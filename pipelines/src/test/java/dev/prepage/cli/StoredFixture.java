package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a release left in Redis, as a command a line. A node's value stands in Base64, and so does a
 * word that starts with {@code base64:}.
 */
record StoredFixture(RedisServer server, String file) {
  private static final String BINARY = "base64:";

  void restore() throws IOException {
    server.sync().flushall();
    var json = new ObjectMapper();
    try (InputStream dump = getClass().getResourceAsStream(file);
        Redis binary = Redis.connect(server.address())) {
      for (String line : new String(dump.readAllBytes(), UTF_8).lines().toList()) {
        String[] words = json.readValue(line, String[].class);
        var arguments = new CommandArgs<>(ByteArrayCodec.INSTANCE);
        for (int i = 1; i < words.length; i++) {
          boolean isNode = i == 2 && words[0].equals("SET") && words[1].contains(":node:");
          arguments.add(
              isNode || words[i].startsWith(BINARY)
                  ? Base64.getDecoder().decode(words[i].replace(BINARY, ""))
                  : words[i].getBytes(UTF_8));
        }
        var reply = new NestedMultiOutput<>(ByteArrayCodec.INSTANCE);
        binary.await(binary.commands().dispatch(CommandType.valueOf(words[0]), reply, arguments));
      }
    }
  }

  /** The ids in the entries that a command prints. */
  List<String> ids(Object... args) {
    return run(args).json().get("entries").findValuesAsText("id");
  }

  /** Runs a command, which must succeed. */
  Cli.Result run(Object... args) {
    Cli.Result result =
        Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", server.uri())).toArray());
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }
}
