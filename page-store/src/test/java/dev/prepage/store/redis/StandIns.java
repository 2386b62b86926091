package dev.prepage.store.redis;

import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Requests as they reach a real server through a service that restricts its commands. */
public final class StandIns {
  private static final String CROSSSLOT =
      "ERR CROSSSLOT Keys in request don't hash to the same slot";

  private StandIns() {}

  /** A proxy to a server on which the command fails if it has more arguments than for one key. */
  public static FaultProxy oneSlotFor(RedisServer server, String command, int argumentsPerKey) {
    var request =
        Pattern.compile("\\*(\\d+)\r\n\\$" + command.length() + "\r\n" + command + "\r\n");
    // Of the same length, and unknown to the server.
    String spoilt = "?" + command.substring(1).toLowerCase(Locale.ROOT);
    UnaryOperator<String> requests =
        sent ->
            request
                .matcher(sent)
                .replaceAll(
                    hit ->
                        (Integer.parseInt(hit.group(1)) > 1 + argumentsPerKey
                                ? hit.group().replace(command, spoilt)
                                : hit.group())
                            .replace("$", "\\$"));
    return new FaultProxy(
        server, requests, reply -> reply.replace("ERR unknown command '?", CROSSSLOT + " '"));
  }
}
