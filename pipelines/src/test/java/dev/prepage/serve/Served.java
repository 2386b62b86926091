package dev.prepage.serve;

import dev.prepage.model.listing.Listing;
import dev.prepage.reader.Published;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on a free port, over a Redis of its own. */
public final class Served implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final RedisServer redis = RedisServer.start();
  private final Redis connection = Redis.connect(redis.address());
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final PageServer server;

  public Served() {
    this(Duration.ofMinutes(1));
  }

  Served(Duration timeout) {
    this(timeout, List.of(), 1L << 30);
  }

  Served(Duration timeout, List<String> origins, long unsentBytes) {
    var options =
        new ServeOptions(
            "127.0.0.1", 0, List.of("pages.example"), origins, 0, unsentBytes, timeout);
    server = PageServer.start(connection, PageStoreAddress.DEFAULT_PREFIX, options, log::add);
  }

  List<String> log() {
    return log;
  }

  void build(Path folder, List<String> lines, Listing.Builder... listings) throws IOException {
    Published.build(redis.uri(), folder, lines, listings);
  }

  static String header(HttpResponse<?> response, String name) {
    return String.join(", ", response.headers().allValues(name));
  }

  public RedisServer redis() {
    return redis;
  }

  public URI uri() {
    return server.uri();
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(uri().resolve(path));
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return send(request(path), HttpResponse.BodyHandlers.ofString());
  }

  <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body)
      throws IOException, InterruptedException {
    return CLIENT.send(request.build(), body);
  }

  @Override
  public void close() {
    server.close();
    connection.close();
    redis.close();
  }
}
