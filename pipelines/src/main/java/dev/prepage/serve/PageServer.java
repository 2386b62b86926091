package dev.prepage.serve;

import dev.prepage.model.PrepageException;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Readers;
import dev.prepage.store.redis.Redis;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;

/** A running HTTP server. Closing it leaves its Redis connection open. */
public final class PageServer implements AutoCloseable {
  /** Room for the longest cursor or group that a build allows. */
  private static final int REQUEST_HEADER_BYTES = 32 << 10;

  /** A {@code Link} header repeats the group four times. */
  private static final int RESPONSE_HEADER_BYTES = 4 * REQUEST_HEADER_BYTES;

  /** A client that reads nothing for this long loses its connection, and frees its answer. */
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

  private static final int ACCEPT_QUEUE = 1024;

  private final Server jetty = new Server();
  private final ServerConnector connector;
  private final StatusRoutes statuses;

  private PageServer(Redis redis, String prefix, ServeOptions options, Consumer<String> log) {
    InetAddress address = resolve(options.host());
    connector = new ServerConnector(jetty, new HttpConnectionFactory(httpSettings()));
    connector.setHost(address.getHostAddress());
    connector.setPort(options.port());
    connector.setAcceptQueueSize(ACCEPT_QUEUE);
    connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
    jetty.addConnector(connector);

    var unsent = new UnsentBytes(options.unsentBytes());
    var metrics = new Metrics(unsent);
    var replies =
        new Replies(
            unsent, metrics, new TroubleLog(log, InstantSource.system()), jetty.getThreadPool());
    PageReader reader =
        Readers.over(PageReader.builder().prefix(prefix).localCache(options.cacheBytes()), redis);
    statuses = new StatusRoutes(redis, prefix, metrics, options.timeout());
    var largeReads = new LargeReads(unsent, options.timeout(), jetty.getThreadPool());
    var routes = new Routes(new ListingRoutes(reader, largeReads, options.timeout()), statuses);
    var hosts = new HostCheck(address.isLoopbackAddress(), options);
    jetty.setHandler(
        AllowedOrigins.around(
            new RequestHandler(routes, hosts, replies), options.allowedOrigins()));
    jetty.setErrorHandler(new JsonErrorHandler(replies));
    // Lets Jetty run the handler on the thread that read the request.
    jetty.setDynamic(false);
  }

  /** Returns once the server listens. The log gets a line when requests fail on this side. */
  public static PageServer start(
      Redis redis, String prefix, ServeOptions options, Consumer<String> log) {
    var server = new PageServer(redis, prefix, options, log);
    try {
      server.jetty.start();
    } catch (Exception e) {
      server.close();
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw PrepageException.failed(
          "cannot listen on %s port %s (%s): choose another --port or --host"
              .formatted(options.host(), options.port(), cause.getMessage()),
          e);
    }
    return server;
  }

  /** Where the browsing page is. */
  public URI uri() {
    return URI.create(
        "http://"
            + HostPort.normalizeHost(connector.getHost())
            + ":"
            + connector.getLocalPort()
            + "/");
  }

  /** Waits for as long as the server runs. */
  public void join() throws InterruptedException {
    jetty.join();
  }

  @Override
  public void close() {
    LifeCycle.stop(jetty);
    statuses.close();
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw PrepageException.usage(
          "--host " + host + " is unknown: give an address of this machine");
    }
  }

  private static HttpConfiguration httpSettings() {
    var http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(REQUEST_HEADER_BYTES);
    http.setMaxResponseHeaderSize(RESPONSE_HEADER_BYTES);
    return http;
  }
}
