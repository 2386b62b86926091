package dev.prepage.store.riak;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/** A connection to one node, secured and authenticated if the URI names a user. */
final class RiakConnection implements Closeable {
  // Riak answers a wrong password after five seconds.
  private static final Duration LOGIN_DELAY = Duration.ofSeconds(5);

  private final RiakBucket bucket;
  private final int hostIndex;
  private final Socket socket;
  private RiakProtocol protocol;

  private RiakConnection(RiakBucket bucket, int hostIndex, Socket socket) throws IOException {
    this.bucket = bucket;
    this.hostIndex = hostIndex;
    this.socket = socket;
    StoreUri.Host host = bucket.uri().hosts().get(hostIndex);
    var address = new InetSocketAddress(host.name(), host.port());
    if (address.isUnresolved()) {
      throw new UnknownHostException("the host name is unknown");
    }
    socket.connect(address, (int) bucket.timeout().toMillis());
    socket.setTcpNoDelay(true);
    protocol = new RiakProtocol(bucket, socket.getInputStream(), socket.getOutputStream());
  }

  static RiakConnection open(RiakBucket bucket, int hostIndex) throws IOException {
    // Unlike a plain socket, a channel's gives up when its thread is interrupted.
    Socket socket = SocketChannel.open().socket();
    try {
      var connection = new RiakConnection(bucket, hostIndex, socket);
      String user = bucket.uri().user();
      if (user != null) {
        connection.logIn(user);
      }
      return connection;
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  int hostIndex() {
    return hostIndex;
  }

  /** The requests, which fail when the node is silent for this long. */
  RiakProtocol protocol(Duration timeout) throws IOException {
    socket.setSoTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
    return protocol;
  }

  private void logIn(String user) throws IOException {
    String password = bucket.uri().password().reveal().orElseThrow(this::noPassword);
    protocol(bucket.timeout().plus(LOGIN_DELAY)).startTls();
    Socket secured = Tls.handshake(socket, bucket.uri(), bucket.uri().hosts().get(hostIndex));
    protocol = new RiakProtocol(bucket, secured.getInputStream(), secured.getOutputStream());
    protocol.authenticate(user, password);
  }

  private PrepageException noPassword() {
    return PrepageException.usage(
        bucket.uri() + ": the user has no password: set " + bucket.uri().password().variable());
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // Every request has had its answer, or has failed already.
    }
  }
}
