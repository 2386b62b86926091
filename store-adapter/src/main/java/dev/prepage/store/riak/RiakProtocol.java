package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The requests that Prepage makes of one bucket, one at a time over one pair of streams. Codes and
 * field numbers are those of Riak's {@code riak.proto} and {@code riak_kv.proto}.
 */
final class RiakProtocol {
  // The answer to each request has the next code, but for START_TLS.
  private static final int GET = 9;
  private static final int PUT = 11;
  private static final int LIST_KEYS = 17;
  private static final int INDEX = 25;
  private static final int FOLD = 40;
  private static final int AUTHENTICATE = 253;
  private static final int START_TLS = 255;

  private static final long ALL_REPLICAS = 0xFFFF_FFFCL;

  /** A range of keys cannot leave its end open. */
  private static final ByteString PAST_EVERY_KEY = ByteString.fromHex("ff".repeat(1024));

  // Riak times a stream as a whole, and would end a long one that is going well.
  private static final long STREAM_MILLISECONDS = Duration.ofDays(1).toMillis();

  private final RiakBucket bucket;
  private final FrameReader input;
  private final OutputStream output;

  RiakProtocol(RiakBucket bucket, InputStream input, OutputStream output) {
    this.bucket = bucket;
    this.input = new FrameReader(input);
    this.output = output;
  }

  /** Once this returns, the TLS handshake must follow. */
  void startTls() throws IOException {
    output.write(new MessageWriter().frame(START_TLS));
    input.frame(START_TLS, FrameReader::skipAll);
  }

  void authenticate(String user, String password) throws IOException {
    ask(AUTHENTICATE, new MessageWriter().text(1, user).text(2, password), FrameReader::skipAll);
  }

  /** Finds a key if any replica has it, and fails unless all answer and one is a primary. */
  RiakObject getFromAllReplicas(ByteString key) throws IOException {
    MessageWriter request =
        request(13)
            .bytes(2, key)
            .flag(/* deletedvclock */ 9, true)
            .number(/* r */ 3, ALL_REPLICAS)
            .number(/* pr */ 4, 1)
            .flag(/* notfound_ok */ 6, true);
    return ask(GET, request, RiakObject::decode);
  }

  /** Replaces the contents that the clock has seen. */
  void put(ByteString key, byte[] json, @Nullable ByteString clock) throws IOException {
    ask(PUT, putRequest(key, json).bytes(3, clock), FrameReader::skipAll);
  }

  /** Returns false if the key is taken. Riak's check and write are not one atomic step. */
  boolean putIfAbsent(ByteString key, byte[] json) throws IOException {
    try {
      return ask(PUT, putRequest(key, json).flag(10, true), FrameReader::skipAll);
    } catch (RiakError e) {
      if (e.meansKeyTaken()) {
        return false;
      }
      throw e;
    }
  }

  /** Gives every key, in no order. Works on every backend. */
  void listKeys(Consumer<ByteString> keys) throws IOException {
    output.write(request(3).number(2, STREAM_MILLISECONDS).frame(LIST_KEYS));
    boolean done = false;
    while (!done) {
      done = input.frame(LIST_KEYS + 1, frame -> decodeKeys(frame, 2, keys)).done();
    }
  }

  /** Gives the keys of a span, in no order. Needs a backend that can fold. */
  void listKeys(KeySpan span, Consumer<ByteString> keys) throws IOException {
    output.write(
        request(12)
            .text(/* index */ 2, "$key")
            .number(/* qtype: range */ 3, 1)
            .bytes(/* range_min */ 5, span.start())
            .bytes(/* range_max */ 6, Objects.requireNonNullElse(span.end(), PAST_EVERY_KEY))
            .flag(/* stream */ 8, true)
            .number(11, STREAM_MILLISECONDS)
            .frame(INDEX));
    // Riak's range includes its end.
    readIndex(
        key -> {
          if (span.contains(key)) {
            keys.accept(key);
          }
        });
  }

  /** Gives a page of keys in order, and returns the next page's continuation if there is one. */
  @Nullable ByteString listSortedKeys(
      @Nullable ByteString continuation, int count, Consumer<ByteString> keys) throws IOException {
    output.write(
        request(12)
            .text(/* index */ 2, "$bucket")
            .number(/* qtype: equal */ 3, 0)
            .text(/* key */ 4, bucket.name())
            .flag(/* stream */ 8, true)
            .number(9, count)
            .bytes(10, continuation)
            .number(11, STREAM_MILLISECONDS)
            .frame(INDEX));
    return readIndex(keys);
  }

  private @Nullable ByteString readIndex(Consumer<ByteString> keys) throws IOException {
    ByteString next = null;
    KeysFrame frame;
    do {
      frame = input.frame(INDEX + 1, message -> decodeKeys(message, 4, keys));
      next = frame.continuation() == null ? next : frame.continuation();
    } while (!frame.done());
    return next;
  }

  /** Whether the bucket's backend can fold. */
  boolean canFold() throws IOException {
    try {
      fold(ByteString.EMPTY, ByteString.EMPTY, (key, object) -> {});
      return true;
    } catch (RiakError e) {
      if (e.meansNoFold()) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Gives the objects from {@code start} up to but not including {@code end}, in key order. It asks
   * for no {@code max_results}: together with an end key, that crashes leveled's fold.
   */
  void fold(ByteString start, @Nullable ByteString end, BiConsumer<ByteString, RiakObject> objects)
      throws IOException {
    output.write(
        request(9).bytes(2, start).bytes(3, end).number(8, STREAM_MILLISECONDS).frame(FOLD));
    boolean done = false;
    while (!done) {
      done = input.frame(FOLD + 1, frame -> decodeFold(frame, objects));
    }
  }

  private <T> T ask(int code, MessageWriter request, FrameReader.MessageDecoder<T> answer)
      throws IOException {
    output.write(request.frame(code));
    return input.frame(code + 1, answer);
  }

  private MessageWriter request(int typeField) {
    return new MessageWriter().text(1, bucket.name()).text(typeField, bucket.type());
  }

  private MessageWriter putRequest(ByteString key, byte[] json) {
    MessageWriter content =
        new MessageWriter()
            .bytes(1, UnsafeByteOperations.unsafeWrap(json))
            .text(2, "application/json");
    return request(16).bytes(2, key).message(4, content);
  }

  private record KeysFrame(boolean done, @Nullable ByteString continuation) {}

  /** Decodes an {@code RpbListKeysResp} or an {@code RpbIndexResp}. */
  private static KeysFrame decodeKeys(FrameReader frame, int doneField, Consumer<ByteString> keys)
      throws IOException {
    boolean done = false;
    ByteString continuation = null;
    while (frame.nextField()) {
      if (frame.field() == 1) {
        keys.accept(frame.bytes());
      } else if (frame.field() == doneField) {
        done = frame.flag();
      } else if (frame.field() == 3) {
        continuation = frame.bytes();
      } else {
        frame.skip();
      }
    }
    return new KeysFrame(done, continuation);
  }

  /** Decodes an {@code RpbCSBucketResp}, and returns whether it is the last. */
  private static boolean decodeFold(FrameReader frame, BiConsumer<ByteString, RiakObject> objects)
      throws IOException {
    boolean done = false;
    while (frame.nextField()) {
      switch (frame.field()) {
        case 1 -> {
          Folded folded = frame.message(RiakProtocol::decodeFolded);
          objects.accept(folded.key(), folded.object());
        }
        // Only a fold that was cut short has a continuation.
        case 2 -> throw FrameReader.damaged();
        case 3 -> done = frame.flag();
        default -> frame.skip();
      }
    }
    return done;
  }

  private record Folded(ByteString key, RiakObject object) {}

  /** Decodes an {@code RpbIndexObject}. */
  private static Folded decodeFolded(FrameReader message) throws IOException {
    ByteString key = null;
    RiakObject object = null;
    while (message.nextField()) {
      switch (message.field()) {
        case 1 -> key = message.bytes();
        case 2 -> object = message.message(RiakObject::decode);
        default -> message.skip();
      }
    }
    if (key == null || object == null) {
      throw FrameReader.damaged();
    }
    return new Folded(key, object);
  }
}
