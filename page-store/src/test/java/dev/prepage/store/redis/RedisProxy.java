package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.UnaryOperator;

/** Stands between a client and a server, to change or lose replies. */
public final class RedisProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  /** The filter sees each read of replies as Latin-1. Its null cuts the connection. */
  public RedisProxy(RedisServer server, UnaryOperator<String> replies) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            var upstream = new Socket(InetAddress.getLoopbackAddress(), server.port());
            inBackground(() -> pump(client, upstream, UnaryOperator.identity()));
            inBackground(() -> pump(upstream, client, replies));
          }
        });
  }

  public String uri() {
    return "redis://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private static void pump(Socket from, Socket to, UnaryOperator<String> filter)
      throws IOException {
    try (from;
        to) {
      var buffer = new byte[1 << 16];
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        String passed = filter.apply(new String(buffer, 0, count, ISO_8859_1));
        if (passed == null) {
          return;
        }
        to.getOutputStream().write(passed.getBytes(ISO_8859_1));
      }
    }
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private static void inBackground(SocketWork work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Either side's closing ends the work.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
