package dev.prepage.store.riak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.source.StoreKeys;
import dev.prepage.store.source.StoreRequest;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Does to a fake or a real node what other applications do, over one connection. */
public final class RiakWire implements AutoCloseable {
  /** Holds the URI of a real node that tests and benchmarks may fill with buckets. */
  public static final String REAL_NODE_VARIABLE = "PREPAGE_TEST_RIAK";

  /** An active bucket type that allows siblings, which a real node must have too. */
  static final String SIBLINGS_TYPE = "siblings";

  private static final int MAP_REDUCE = 23;

  private final RiakBucket bucket;
  private final Socket socket;
  private final RiakProtocol riak;

  public RiakWire(StoreRequest request) throws IOException {
    bucket = RiakBucket.of(request);
    StoreUri uri = bucket.uri();
    StoreUri.Host host = uri.hosts().get(0);
    var plain = new Socket(host.name(), host.port());
    plain.setTcpNoDelay(true);
    if (uri.user() != null) {
      over(plain).startTls();
    }
    socket = uri.user() == null ? plain : Tls.handshake(plain, uri, host);
    riak = over(socket);
    if (uri.user() != null) {
      riak.authenticate(uri.user(), uri.password().reveal().orElseThrow());
    }
  }

  /** Writes without reading first, which adds a sibling where the type allows them. */
  public void put(String key, String value) throws IOException {
    put(bytesOf(key), value);
  }

  void put(ByteString key, String value) throws IOException {
    riak.put(key, value.getBytes(UTF_8), null);
  }

  RiakObject get(String key) throws IOException {
    return riak.getFromAllReplicas(bytesOf(key));
  }

  /** Deletes the siblings that the clock has seen. */
  void delete(String key, ByteString clock) throws IOException {
    var request = new MessageWriter().text(1, bucket.name()).text(13, bucket.type());
    request.bytes(2, bytesOf(key)).bytes(4, clock);
    socket.getOutputStream().write(request.frame(FakeBackend.DELETE));
    new FrameReader(socket.getInputStream()).frame(FakeBackend.DELETE + 1, FrameReader::skipAll);
  }

  /** Lists the keys and gets each in turn, with the usual quorum. Returns how many had a value. */
  public long listAndGet() throws IOException {
    var keys = new ArrayList<ByteString>();
    riak.listKeys(keys::add);
    var answers = new FrameReader(socket.getInputStream());
    long found = 0;
    for (ByteString key : keys) {
      var request = new MessageWriter().text(1, bucket.name()).text(13, bucket.type());
      socket.getOutputStream().write(request.bytes(2, key).frame(FakeBackend.GET));
      found += answers.frame(FakeBackend.GET + 1, RiakObject::decode).chosen() == null ? 0 : 1;
    }
    return found;
  }

  /** Runs a map/reduce job given as JSON. Returns its results, each a JSON array. */
  public List<String> mapReduce(String job) throws IOException {
    var request = new MessageWriter().text(1, job).text(2, "application/json");
    socket.getOutputStream().write(request.frame(MAP_REDUCE));
    var results = new ArrayList<String>();
    var in = new DataInputStream(socket.getInputStream());
    while (true) {
      ByteString frame = ByteString.copyFrom(in.readNBytes(in.readInt()));
      Fields answer = Fields.of(frame.substring(1));
      if (frame.byteAt(0) == 0) {
        throw new RiakError(answer.text(1, ""));
      }
      results.add(answer.text(2, "[]"));
      if (answer.number(3, 0) == 1) {
        return results;
      }
    }
  }

  private RiakProtocol over(Socket connected) throws IOException {
    return new RiakProtocol(bucket, connected.getInputStream(), connected.getOutputStream());
  }

  private static ByteString bytesOf(String key) {
    return ByteString.copyFrom(StoreKeys.bytes(key));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
