package dev.prepage.serve;

import static dev.prepage.reader.Published.JSON;
import static dev.prepage.reader.Published.json;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.reader.Programs;
import dev.prepage.store.redis.Eventually;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A headless Chromium with one tab, and the DevTools protocol's way to it. */
final class Chromium implements AutoCloseable {
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
          + " --disable-component-update --disable-sync --disable-dev-shm-usage"
          + " --remote-debugging-port=0";
  private static final String NO_OTHER_HOSTS =
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

  private final Map<Integer, CompletableFuture<JsonNode>> calls = new ConcurrentHashMap<>();
  private final List<String> scriptErrors = new CopyOnWriteArrayList<>();
  private final Process process;
  private final WebSocket tab;

  Chromium(Path profile) throws IOException {
    var command = new ArrayList<>(List.of(Programs.orSkip("chromium"), NO_OTHER_HOSTS));
    command.addAll(List.of(FLAGS.split(" ")));
    command.add("--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("about:blank");
    Path log = profile.resolve("chromium.log");
    var starter =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    starter.environment().put("TMPDIR", profile.toString());
    process = starter.start();
    try {
      Eventually.holds(
          "Chromium has a tab", () -> !process.isAlive() || addressOfTab(profile) != null);
      assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
      var builder = HttpClient.newHttpClient().newWebSocketBuilder();
      tab = builder.buildAsync(addressOfTab(profile), new Messages()).join();
      call("Runtime.enable", Map.of());
      call("Page.enable", Map.of());
    } catch (IOException | RuntimeException | AssertionError e) {
      process.destroy();
      throw e;
    }
  }

  JsonNode call(String method, Map<String, ?> parameters) {
    var answer = new CompletableFuture<JsonNode>();
    int id = calls.size();
    calls.put(id, answer);
    JsonNode message = JSON.valueToTree(Map.of("id", id, "method", method, "params", parameters));
    tab.sendText(message.toString(), true).join();
    JsonNode reply = answer.orTimeout(1, MINUTES).join();
    if (reply.has("error") || reply.path("result").has("exceptionDetails")) {
      throw new IllegalStateException(message + " failed: " + reply);
    }
    return reply.get("result");
  }

  /** What the page's scripts have thrown and not caught. */
  List<String> scriptErrors() {
    return scriptErrors;
  }

  @Override
  public void close() {
    // Its helpers write to the profile, which the test is about to delete.
    List<ProcessHandle> helpers = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    helpers.forEach(ProcessHandle::destroyForcibly);
  }

  private static URI addressOfTab(Path profile) throws IOException {
    String port = Files.readAllLines(profile.resolve("DevToolsActivePort")).get(0);
    try (var targets = URI.create("http://127.0.0.1:" + port + "/json").toURL().openStream()) {
      return JSON.readTree(targets)
          .valueStream()
          .filter(target -> target.get("type").asText().equals("page"))
          .map(target -> URI.create(target.get("webSocketDebuggerUrl").asText()))
          .findFirst()
          .orElseThrow();
    }
  }

  private final class Messages implements WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        JsonNode message = json(text.toString());
        text.setLength(0);
        if (message.has("id")) {
          calls.get(message.get("id").asInt()).complete(message);
        } else if (message.get("method").asText().equals("Runtime.exceptionThrown")) {
          scriptErrors.add(message.toString());
        }
      }
      socket.request(1);
      return null;
    }
  }
}
