package dev.prepage.serve;

import static dev.prepage.reader.Published.json;
import static dev.prepage.serve.Served.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.store.redis.Eventually;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsentBytesTest {
  private static final int MB = 1 << 20;
  private static final String EVERYTHING = "/listings/wide/entries?count=1000";

  @Test
  void largeAnswersLeaveRoomForSmallOnes() {
    var unsent = new UnsentBytes(4 * MB);

    assertThat(unsent.tryHold(3 * MB)).isTrue();
    assertThat(unsent.tryHold(MB / 2)).isFalse();
    assertThat(IntStream.range(0, 20).filter(i -> unsent.tryHold(MB / 8))).hasSize(8);
  }

  @Test
  void anAnswerThatIsAloneAlwaysFits() {
    assertThat(new UnsentBytes(MB).tryHold(64 * MB)).isTrue();
  }

  @Test
  void aClientThatDoesNotReadCostsOnlyTheExcess(@TempDir Path folder) throws Exception {
    try (var served = new Served(Duration.ofMinutes(1), List.of(), 20 * MB)) {
      List<String> entries =
          IntStream.range(0, 1_000)
              .mapToObj(n -> "{\"n\":" + n + ",\"text\":\"" + "x".repeat(12_000) + "\"}")
              .toList();
      served.build(folder, entries, Listing.named("wide").sort("n").pageSize(10));

      try (Socket stalled = askAndStall(served)) {
        assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8)).endsWith("200");
        var excess = served.get(EVERYTHING);

        assertThat(excess.statusCode()).isEqualTo(503);
        assertThat(json(excess.body()).get("error").asText()).isEqualTo("overloaded");
        assertThat(header(excess, "Retry-After")).isEqualTo("1");
        assertThat(served.get("/listings/wide/pages/1").statusCode()).isEqualTo(200);
        assertThat(served.log()).singleElement().asString().contains("503", "yet to read 11 MB");
      }
      Eventually.holds("all is freed", () -> served.get("/metrics").body().contains("bytes 0\n"));
      assertThat(json(served.get(EVERYTHING).body()).get("entries")).hasSize(1_000);
    }
  }

  private static Socket askAndStall(Served served) throws IOException {
    var socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.connect(new InetSocketAddress(served.uri().getHost(), served.uri().getPort()));
    String request = "GET " + EVERYTHING + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }
}
