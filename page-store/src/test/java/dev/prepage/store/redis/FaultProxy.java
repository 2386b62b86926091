package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Stands before a test's server, to change replies, or to strike at an exact request. */
public final class FaultProxy implements AutoCloseable {
  private record Trap(
      Pattern marker, boolean loseReply, Runnable fault, CompletableFuture<Void> sprung) {
    boolean isMarkedIn(String seen, int newBytes) {
      return marker.matcher(seen).results().anyMatch(hit -> hit.end() > seen.length() - newBytes);
    }
  }

  private static final int LONGEST_MARKER = 200;

  private final int serverPort;
  private final UnaryOperator<String> requests;
  private final UnaryOperator<String> replies;
  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicReference<Trap> trap = new AtomicReference<>();
  private volatile boolean refusing;

  public FaultProxy(RedisServer server) {
    this(server, UnaryOperator.identity());
  }

  /** The filter sees each read of replies as Latin-1. Its null cuts the connection. */
  public FaultProxy(RedisServer server, UnaryOperator<String> replies) {
    this(server, UnaryOperator.identity(), replies);
  }

  /** Changes each read of requests too. */
  FaultProxy(RedisServer server, UnaryOperator<String> requests, UnaryOperator<String> replies) {
    this.requests = requests;
    this.replies = replies;
    serverPort = server.port();
    try {
      listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  /** How a command's name, or one whole argument, looks in a request. */
  public static String word(String text) {
    return "\r\n" + text + "\r\n";
  }

  public String uri() {
    return "redis://127.0.0.1:" + listener.getLocalPort();
  }

  /** Holds back the next request that has the marker until the fault has run. */
  public CompletableFuture<Void> before(String marker, Runnable fault) {
    return before(Pattern.compile(marker, Pattern.LITERAL), fault);
  }

  public CompletableFuture<Void> before(Pattern marker, Runnable fault) {
    return set(new Trap(marker, false, fault, new CompletableFuture<>()));
  }

  /** Lets Redis run the next request that has the marker, loses its reply, and runs the fault. */
  public CompletableFuture<Void> insteadOfReply(String marker, Runnable fault) {
    return insteadOfReply(Pattern.compile(marker, Pattern.LITERAL), fault);
  }

  public CompletableFuture<Void> insteadOfReply(Pattern marker, Runnable fault) {
    return set(new Trap(marker, true, fault, new CompletableFuture<>()));
  }

  /** Breaks every connection. Clients can connect again. */
  public void cut() {
    sockets.forEach(this::drop);
  }

  /** Breaks every connection, and every new one until {@link #mend}. */
  public void sever() {
    refusing = true;
    cut();
  }

  public void mend() {
    trap.set(null);
    refusing = false;
  }

  @Override
  public void close() {
    drop(listener);
    cut();
  }

  private CompletableFuture<Void> set(Trap next) {
    trap.set(next);
    return next.sprung();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      sockets.add(client);
      inBackground(() -> new Connection(client).forwardRequests());
    }
  }

  private final class Connection {
    private final Socket client;
    private final Socket server = new Socket();
    private final CountDownLatch replyLost = new CountDownLatch(1);
    private volatile boolean losingReplies;

    Connection(Socket client) {
      this.client = client;
    }

    void forwardRequests() throws IOException {
      try (client;
          server) {
        if (refusing) {
          return;
        }
        server.connect(new InetSocketAddress(listener.getInetAddress(), serverPort));
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        inBackground(this::forwardReplies);
        byte[] buffer = new byte[8192];
        String seen = "";
        for (int count; (count = client.getInputStream().read(buffer)) > 0; ) {
          seen += new String(buffer, 0, count, ISO_8859_1);
          forward(buffer, count, seen);
          // Any read can end inside a marker.
          seen = seen.substring(Math.max(0, seen.length() - LONGEST_MARKER));
        }
      } finally {
        sockets.remove(client);
      }
    }

    private void forward(byte[] buffer, int count, String seen) throws IOException {
      Trap set = trap.get();
      boolean springs = set != null && set.isMarkedIn(seen, count) && trap.compareAndSet(set, null);
      if (springs && set.loseReply()) {
        losingReplies = true;
        // The rest of a long request must still get through, or Redis would never reply.
        inBackground(
            () -> {
              replyLost.await();
              spring(set);
            });
      } else if (springs) {
        spring(set);
      }
      if (!client.isClosed()) {
        String request = requests.apply(new String(buffer, 0, count, ISO_8859_1));
        server.getOutputStream().write(request.getBytes(ISO_8859_1));
      }
    }

    private void forwardReplies() throws IOException {
      try (client) {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = server.getInputStream().read(buffer)) > 0; ) {
          String reply = replies.apply(new String(buffer, 0, count, ISO_8859_1));
          if (reply == null) {
            return;
          } else if (losingReplies) {
            replyLost.countDown();
          } else {
            client.getOutputStream().write(reply.getBytes(ISO_8859_1));
          }
        }
      } finally {
        replyLost.countDown();
      }
    }
  }

  private static void spring(Trap trap) {
    try {
      trap.fault().run();
      trap.sprung().complete(null);
    } catch (RuntimeException | AssertionError e) {
      trap.sprung().completeExceptionally(e);
    }
  }

  private void drop(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface SocketWork {
    void run() throws IOException, InterruptedException;
  }

  private static void inBackground(SocketWork work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException closed) {
                // A closed socket is how each of these threads ends.
              }
            },
            "redis-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
