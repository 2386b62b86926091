package dev.prepage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.Programs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunScriptTest {
  @Test
  void onlyItsOwnerCanUseThePrivateRedis(@TempDir Path state) throws Exception {
    String script =
        """
        state=$0
        source ../scripts/private-redis.sh
        say() { :; }; need() { :; }; locked() { "$@"; }
        use_private_redis
        trap stop_private_redis EXIT
        exec 3<>"/dev/tcp/127.0.0.1/${private_redis##*:}"
        printf 'PING\\r\\n' >&3
        head -c 7 <&3 && echo
        private_redis_is_up && echo "the owner gets in"
        ls -ld "$redis" "$redis/password" | cut -c 1-10
        """;

    String output =
        Programs.output(new ProcessBuilder("bash", "-c", script, state.toString()), state);

    assertThat(output.lines())
        .containsExactly("-NOAUTH", "the owner gets in", "drwx------", "-rw-------");
  }
}
