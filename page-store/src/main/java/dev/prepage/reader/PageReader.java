package dev.prepage.reader;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.store.live.ChangeWriter;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the listings in one Redis. It is thread-safe: open one, and share it.
 *
 * <pre>{@code
 * try (PageReader reader = PageReader.open("redis://127.0.0.1:6379")) {
 *   List<Post> newest = reader.listing("news").page(1).values(Post.class);
 * }
 * }</pre>
 */
public final class PageReader implements AutoCloseable {
  private final Redis redis;
  private final boolean ownsConnection;
  private final CurrentGenerations generations;
  private final String prefix;
  private final Map<String, ListingWriter> writers = new ConcurrentHashMap<>();

  private PageReader(Redis redis, boolean ownsConnection, Builder options) {
    this.redis = redis;
    this.ownsConnection = ownsConnection;
    prefix = options.prefix;
    LocalCache cache = options.cacheBytes > 0 ? new LocalCache(options.cacheBytes) : null;
    var parts = new ReaderParts(new GetWindow(redis), cache, new Layouts(redis), options.binder);
    generations = new CurrentGenerations(parts, options.prefix, options.noticeWithin);
  }

  /** Connects with the default options; see {@link Builder#open}. */
  public static PageReader open(String uri) {
    return builder().open(uri);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A reader for one listing. This is cheap, and does not check that the listing exists. */
  public ListingReader listing(String name) {
    return new ListingReader(
        redis,
        new AsyncListingReader(generations, new Scope(Names.checkListing(name), List.of(), false)));
  }

  /** A writer for one live listing, whose changes this reader sees at once. This is cheap. */
  public ListingWriter writer(String name) {
    return writers.computeIfAbsent(
        name,
        listing ->
            new ListingWriter(
                new ChangeWriter(PageStore.over(redis, prefix).access(listing)),
                () -> generations.expire(listing)));
  }

  /** Closes the connection, unless it is the application's own. */
  @Override
  public void close() {
    if (ownsConnection) {
      redis.close();
    }
  }

  /** A reader's options. A bad value is refused at once. */
  public static final class Builder {
    private String prefix = PageStoreAddress.DEFAULT_PREFIX;
    private long cacheBytes;
    private @Nullable Duration noticeWithin;
    private Binder binder = new DefaultBinder();

    private Builder() {}

    /** The prefix that the builds use. The default is {@code prepage}. */
    public Builder prefix(String prefix) {
      this.prefix = new ListingKeys(prefix, "any").prefix();
      return this;
    }

    /**
     * Keeps about this many bytes of the most used pages on the heap. Generations never change, so
     * the cache makes no read staler. The default, 0, keeps none.
     */
    public Builder localCache(long bytes) {
      if (bytes < 0) {
        throw PrepageException.usage("the local cache cannot hold " + bytes + " bytes");
      }
      cacheBytes = bytes;
      return this;
    }

    /**
     * A read that starts this long after a generation became current sees it. The default is one
     * second, and 50 ms for the changes of a live listing. With zero, every read checks the
     * pointer, in the same round trip as its page.
     */
    public Builder noticeWithin(Duration delay) {
      if (delay.isNegative()) {
        throw PrepageException.usage("noticeWithin cannot be negative: " + delay);
      }
      noticeWithin = delay;
      return this;
    }

    /**
     * Binds values to classes with this mapper. The default one ignores unknown fields, reads
     * {@code java.time}, finds the Jackson modules on the class path, and keeps every digit of an
     * untyped number.
     */
    public Builder mapper(ObjectMapper mapper) {
      return binder(mapper::readValue);
    }

    /** Binds values in any other way, as in {@code binder(jackson3Mapper::readValue)}. */
    public Builder binder(Binder binder) {
      this.binder = binder;
      return this;
    }

    /**
     * Connects to a server, to Sentinel, or to a cluster through any of its nodes. A password comes
     * from the URI, else from {@code PREPAGE_REDIS_PASSWORD}.
     *
     * @throws PrepageException if the URI is wrong or Redis cannot be reached
     */
    public PageReader open(String uri) {
      return owning(Redis.connect(PageStore.redisOf(PageStoreAddress.of(uri, prefix))));
    }

    /**
     * Reads over the application's own connection, made with {@code ByteArrayCodec}, and never
     * closes it.
     */
    public PageReader over(StatefulRedisConnection<byte[], byte[]> connection) {
      return borrowing(Redis.over(connection));
    }

    /** Reads over the application's own cluster connection, and never closes it. */
    public PageReader over(StatefulRedisClusterConnection<byte[], byte[]> connection) {
      return borrowing(Redis.over(connection));
    }

    PageReader owning(Redis redis) {
      return new PageReader(redis, true, this);
    }

    PageReader borrowing(Redis redis) {
      return new PageReader(redis, false, this);
    }
  }
}
