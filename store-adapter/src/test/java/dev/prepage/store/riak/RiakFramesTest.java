package dev.prepage.store.riak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.CollectingSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RiakFramesTest {
  private static final RiakBucket BUCKET = RiakBucket.of(RiakBuckets.posts("riak://127.0.0.1"));
  private static final ByteString KEY = ByteString.copyFromUtf8("k");

  /** From a real node: "half-deleted" has a deletion newer than its value, "two" has two values. */
  private static final byte[] FOLD =
      HexFormat.of()
          .parseHex(
              "00000188290ab1010a0c68616c662d64656c6574656412a0010a260a002a163735583648494c"
                  + "68565539534237354f31354649725638dfbdddd9064084f63658010a4e0a187b226e223a342c"
                  + "227469746c65223a22706f73742034227d12106170706c69636174696f6e2f6a736f6e2a1633"
                  + "4d717143664e4b30636e51634369727a625234654838dfbdddd906408be63312266bce616060"
                  + "60cc60ca05523cca9cff7e2a2f3a9b04643367302532e7b132dcbfb5fa095f16000ad0010a03"
                  + "74776f12c8010a4e0a187b226e223a312c227469746c65223a22706f73742031227d12106170"
                  + "706c69636174696f6e2f6a736f6e2a16367a6175427a5549635775784a745577704a486b4967"
                  + "38dfbdddd90640ebb8300a4e0a187b226e223a322c227469746c65223a22706f73742032227d"
                  + "12106170706c69636174696f6e2f6a736f6e2a16343379435235326b707266394a6e7632734c"
                  + "6744554338dfbdddd90640d2c53312266bce61606060cc60ca05523cca9cff7e2a2f3a9b0464"
                  + "3365302532e5b132dcbfb5fa095f160000000003291801");

  @Test
  void decodesARecordedFold() throws IOException {
    CollectingSink read = fold(FOLD);

    assertThat(read.values())
        .containsExactly("{\"n\":4,\"title\":\"post 4\"}", "{\"n\":2,\"title\":\"post 2\"}");
    assertThat(read.entries.stream().map(StoredEntry::modified))
        .containsExactly(
            Instant.ofEpochSecond(1798790879, 848_651_000),
            Instant.ofEpochSecond(1798790879, 844_498_000));
  }

  @Test
  void anAnswerCutAnywhereIsAFailure() {
    byte[] get = getAnswer();
    for (int length = 0; length < FOLD.length; length++) {
      byte[] cutFold = Arrays.copyOf(FOLD, length);
      byte[] cutGet = Arrays.copyOf(get, Math.min(length, get.length - 1));
      assertThatThrownBy(() -> fold(cutFold)).isInstanceOf(IOException.class);
      assertThatThrownBy(() -> answering(cutGet).getFromAllReplicas(KEY))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void siblingsOfOneAgeResolveAlikeInEitherOrder() throws IOException {
    for (List<String> values : List.of(List.of("1", "2"), List.of("2", "1"))) {
      var answer = new MessageWriter();
      values.forEach(value -> answer.message(1, new MessageWriter().text(1, value).number(7, 5)));

      assertThat(answering(answer.frame(10)).getFromAllReplicas(KEY).holds("2".getBytes(UTF_8)))
          .isTrue();
    }
  }

  @Test
  void anotherProtocolIsRecognised() {
    assertThatThrownBy(() -> fold("HTTP/1.1 400 Bad Request\r\n".getBytes(UTF_8)))
        .hasMessageContaining("protocol buffers port");
  }

  @Test
  void damagedFramesGiveAResultOrAnIoException() {
    byte[] keys = new MessageWriter().text(1, "a").text(1, "b").flag(2, true).frame(18);
    byte[] page = new MessageWriter().text(1, "a").text(3, "next").flag(4, true).frame(26);
    List<byte[]> seeds = List.of(FOLD, getAnswer(), keys, page, FakeBackend.error("timeout"));
    List<RiakClient.Conversation<?>> readers =
        List.of(
            riak -> fold(riak),
            riak -> riak.getFromAllReplicas(KEY),
            riak -> {
              riak.listKeys(key -> {});
              return true;
            },
            riak -> riak.listSortedKeys(null, 1, key -> {}),
            riak -> riak.putIfAbsent(KEY, new byte[0]));
    var random = new Random(4);
    int results = 0;
    int rounds = Integer.getInteger("prepage.fuzzRounds", 30_000);

    for (int round = 0; round < rounds; round++) {
      byte[] damaged = damage(seeds.get(round % seeds.size()), random);
      try {
        readers.get(round % seeds.size()).run(answering(damaged));
        results++;
      } catch (IOException expected) {
        assertThat(expected.getMessage()).isNotNull();
      } catch (RuntimeException e) {
        throw new AssertionError(HexFormat.of().formatHex(damaged), e);
      }
    }

    assertThat(results).isBetween(rounds / 100, rounds / 2);
  }

  private static byte[] damage(byte[] seed, Random random) {
    byte[] bytes = seed.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(bytes.length);
      int span = Math.min(1 + random.nextInt(10), bytes.length - at);
      switch (random.nextInt(5)) {
        case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> bytes[at] = (byte) random.nextInt();
        case 2 -> Arrays.fill(bytes, at, at + span, (byte) 0xFF);
        case 3 -> System.arraycopy(seed, random.nextInt(seed.length - span + 1), bytes, at, span);
        default -> System.arraycopy(new byte[] {0x7F, -1, -1, -1}, 0, bytes, 0, 4);
      }
    }
    return bytes;
  }

  private static byte[] getAnswer() {
    MessageWriter content = new MessageWriter().text(1, "{}").number(7, 1).number(8, 2);
    return new MessageWriter().message(1, content).message(1, content).text(2, "clock").frame(10);
  }

  private static CollectingSink fold(byte[] answer) throws IOException {
    return fold(answering(answer));
  }

  private static CollectingSink fold(RiakProtocol riak) throws IOException {
    var sink = new CollectingSink(List::of);
    riak.fold(ByteString.EMPTY, null, (key, object) -> object.giveTo(sink, key));
    return sink;
  }

  private static RiakProtocol answering(byte[] answer) {
    return new RiakProtocol(
        BUCKET, new ByteArrayInputStream(answer), OutputStream.nullOutputStream());
  }
}
