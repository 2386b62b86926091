package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.redis.TlsFiles;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A node that speaks Riak's wire protocol on loopback, and misbehaves on request. */
public final class FakeRiak implements AutoCloseable {
  private static final int AUTHENTICATE = 253;
  private static final int START_TLS = 255;

  private record Planned(Fault fault, AtomicInteger times) {}

  final FakeBackend backend;
  private final ServerSocket listener;
  private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
  private final Map<Integer, Planned> faults = new ConcurrentHashMap<>();
  private final Map<Integer, Integer> requests = new ConcurrentHashMap<>();
  private volatile SSLContext tls;
  private volatile List<String> login;

  private FakeRiak(FakeBackend backend) {
    this.backend = backend;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  public static FakeRiak leveled() {
    return new FakeRiak(new FakeBackend(true));
  }

  public static FakeRiak bitcask() {
    return new FakeRiak(new FakeBackend(false));
  }

  /** So many replicas of three miss the writes from now on, as those of a node that is down do. */
  public void letReplicasLag(int count) {
    backend.letReplicasLag(count);
  }

  /** Dates the writes from now on so far back. */
  public void backdate(Duration age) {
    backend.backdate(age);
  }

  FakeRiak anotherNode() {
    return new FakeRiak(backend);
  }

  String host() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  public String uri() {
    return "riak://" + host();
  }

  /** Spoils the answers to the next requests with this code. */
  void misbehave(int code, int times, Fault fault) {
    faults.put(code, new Planned(fault, new AtomicInteger(times)));
  }

  int requests(int code) {
    return requests.getOrDefault(code, 0);
  }

  int openConnections() {
    return connections.size();
  }

  void turnSecurityOn(TlsFiles files, String user, String password)
      throws IOException, GeneralSecurityException {
    String pem = Files.readString(files.key()).replaceAll("-----.*-----", "");
    var key = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem));
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(files.certificate())) {
      Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(in)};
      store.setKeyEntry(
          "node", KeyFactory.getInstance("EC").generatePrivate(key), new char[0], chain);
    }
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, new char[0]);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    login = List.of(user, password);
    tls = context;
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        connections.add(socket);
        inBackground(() -> serve(socket));
      }
    } catch (IOException stopped) {
      // The listener was closed.
    }
  }

  private void serve(Socket plain) {
    try (plain) {
      plain.setTcpNoDelay(true);
      Socket socket = plain;
      boolean admitted = tls == null;
      while (true) {
        var in = new DataInputStream(socket.getInputStream());
        byte[] body = in.readNBytes(in.readInt());
        int code = Byte.toUnsignedInt(body[0]);
        Fields request = Fields.of(ByteString.copyFrom(body).substring(1));
        requests.merge(code, 1, Integer::sum);
        if (code == START_TLS && tls != null) {
          send(socket, List.of(new MessageWriter().frame(START_TLS)));
          socket = tls.getSocketFactory().createSocket(plain, null, true);
        } else if (code == START_TLS) {
          refuse(socket, "Security not enabled; STARTTLS not allowed.");
        } else if (code == AUTHENTICATE) {
          admitted = List.of(request.text(1, ""), request.text(2, "")).equals(login);
          byte[] welcome = new MessageWriter().frame(AUTHENTICATE + 1);
          send(socket, List.of(admitted ? welcome : FakeBackend.error("Authentication failed")));
        } else if (admitted) {
          send(socket, answer(code, request));
        } else {
          refuse(socket, "Security is enabled, please STARTTLS first");
        }
      }
    } catch (IOException hungUp) {
      // Either side ended the connection.
    } finally {
      connections.remove(plain);
    }
  }

  private List<byte[]> answer(int code, Fields request) throws IOException {
    List<byte[]> frames = backend.answer(code, request);
    Planned planned = faults.get(code);
    boolean due = planned != null && planned.times().getAndDecrement() > 0;
    return due ? planned.fault().apply(request, frames) : frames;
  }

  private static void refuse(Socket socket, String error) throws IOException {
    send(socket, List.of(FakeBackend.error(error)));
  }

  private static void send(Socket socket, List<byte[]> frames) throws IOException {
    for (byte[] frame : frames) {
      if (frame == Fault.HANG_UP) {
        throw new IOException("hanging up");
      }
      socket.getOutputStream().write(frame);
    }
  }

  private static void inBackground(Runnable task) {
    var thread = new Thread(task, "fake-riak");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : connections) {
      socket.close();
    }
  }
}
