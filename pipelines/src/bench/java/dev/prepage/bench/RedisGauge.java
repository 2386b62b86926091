package dev.prepage.bench;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Reads what a Redis holds, receives and spends. */
record RedisGauge(RedisCommands<String, String> redis) {
  private static final double MEGABYTE = 1 << 20;
  private static final String EXPIRING =
      """
      local expiring = {}
      for _, key in ipairs(redis.call('KEYS', '*')) do
        if redis.call('PTTL', key) >= 0 then expiring[#expiring + 1] = key end
      end
      return expiring
      """;

  /** What a piece of work did to Redis, in megabytes. */
  record Cost(double peak, double after, double received) {}

  double megabytes() {
    return figure("memory", "used_memory") / MEGABYTE;
  }

  double cpuSeconds() {
    return figure("cpu", "used_cpu_sys") + figure("cpu", "used_cpu_user");
  }

  /** Redis's own peak cannot be reset, so this samples its memory. */
  Cost costOf(Callable<?> work) throws Exception {
    double before = figure("stats", "total_net_input_bytes");
    var task = new FutureTask<>(work);
    new Thread(task).start();
    double peak = 0;
    while (!task.isDone()) {
      peak = Math.max(peak, megabytes());
      TimeUnit.MILLISECONDS.sleep(10);
    }
    task.get();
    double received = (figure("stats", "total_net_input_bytes") - before) / MEGABYTE;
    return new Cost(Math.max(peak, megabytes()), megabytes(), received);
  }

  List<String> expiringKeys() {
    return redis.eval(EXPIRING, ScriptOutputType.MULTI);
  }

  private double figure(String section, String name) {
    return Double.parseDouble(
        redis.info(section).replaceAll("(?s).*\\b" + name + ":([\\d.]+).*", "$1"));
  }
}
