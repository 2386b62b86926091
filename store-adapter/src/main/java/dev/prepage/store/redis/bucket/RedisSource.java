package dev.prepage.store.redis.bucket;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisAddress;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import dev.prepage.store.source.Workplace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys with one prefix, on a server, a cluster, or the primary that Sentinel names. */
public final class RedisSource implements Source {
  private static final int LISTED_KEYS_PER_PARTITION = 100_000;

  private final StoreRequest request;
  private final RedisAddress address;
  private final Bucket bucket;
  private final @Nullable Path keysFile;
  private final @Nullable Set<String> usedFields;

  private RedisSource(StoreRequest request, @Nullable Set<String> usedFields) {
    this.usedFields = usedFields;
    this.request = request;
    address = RedisAddress.parse(request.uri(), StoreRequest.PASSWORD_VARIABLE);
    bucket = new Bucket(request, usedFields);
    keysFile = request.path(KeyList.OPTION).orElse(null);
  }

  /** Checks the request without connecting. */
  public static Source open(StoreRequest request) {
    return new RedisSource(request, null);
  }

  @Override
  public EntryTraits traits() {
    return new EntryTraits(1, false, false, null);
  }

  @Override
  public Source within(Workplace workplace) {
    String pagePrefix = workplace.pagePrefix().orElse(request.pagePrefix());
    return new RedisSource(request.withPagePrefix(pagePrefix), usedFields);
  }

  @Override
  public Source usingOnly(Set<String> members) {
    return new RedisSource(request, members);
  }

  @Override
  public String description() {
    return address + ", " + bucket.nameOf(bucket.keyOf("*"));
  }

  @Override
  public boolean reads(Path file) {
    return KeyList.isList(file, keysFile);
  }

  @Override
  public Scan scan() {
    return keysFile == null ? new WholeScan() : scanOf(keysFile);
  }

  private Scan scanOf(Path file) {
    List<String> keys = KeyList.read(file, 1).stream().map(parts -> parts.get(0)).toList();
    var partitions = new ArrayList<Partition>();
    for (int start = 0; start < keys.size(); start += LISTED_KEYS_PER_PARTITION) {
      int end = Math.min(start + LISTED_KEYS_PER_PARTITION, keys.size());
      String name = "keys " + (start + 1) + "-" + end;
      partitions.add(
          new KeysFromFile(name, address, bucket, List.copyOf(keys.subList(start, end))));
    }
    return () -> partitions;
  }

  /**
   * SCAN misses a key that moves to a node already walked, and says nothing. So the primaries are
   * compared before and after.
   */
  private final class WholeScan implements Scan {
    private final List<Primary> before = survey();

    @Override
    public List<Partition> partitions() {
      return before.stream()
          .<Partition>map(node -> new Server(node.name(), node.address(), bucket, node.clustered()))
          .toList();
    }

    @Override
    public Optional<String> whyEmpty() {
      return bucket.skipsKeys() && hasKeysUnlessSkipped()
          ? Optional.of("every key of the bucket was skipped by --skip-keys; check its patterns")
          : bucket.patternAdvice();
    }

    private boolean hasKeysUnlessSkipped() {
      var whole = new Bucket(request.with(RedisProvider.SKIP_KEYS.name()));
      for (Primary primary : before) {
        try (Redis redis = Redis.connectOnce(primary.address())) {
          for (var keys = new ScannedKeys(redis, whole); keys.hasNext(); ) {
            if (!keys.next().isEmpty()) {
              return true;
            }
          }
        }
      }
      return false;
    }

    @Override
    public void confirmComplete() {
      List<Primary> after;
      try {
        after = survey();
      } catch (PrepageException e) {
        throw Interruptions.classify(e);
      }
      for (Primary primary : before) {
        if (after.stream().noneMatch(primary::isSameAs)) {
          throw Interruptions.of(primary.name() + " is not as it was when the read began");
        }
      }
    }
  }

  private List<Primary> survey() {
    Redis redis = Redis.connect(address);
    try (redis) {
      return Primary.survey(redis, address);
    } catch (PrepageException e) {
      throw Interruptions.classify(e);
    }
  }

  private record Server(String name, RedisAddress address, Bucket bucket, boolean clustered)
      implements Partition {
    @Override
    public PartitionReader open() {
      try {
        Redis redis = Redis.connectOnce(address);
        return new BucketReader(redis, bucket, new ScannedKeys(redis, bucket), clustered);
      } catch (PrepageException e) {
        throw Interruptions.classify(e);
      }
    }
  }

  /** These follow redirects, so a resharding cannot hide one. */
  private record KeysFromFile(String name, RedisAddress address, Bucket bucket, List<String> keys)
      implements Partition {
    @Override
    public PartitionReader open() {
      List<Key> wanted = keys.stream().map(bucket::keyOf).filter(bucket::holds).toList();
      Redis redis = Redis.connect(address);
      return new BucketReader(redis, bucket, List.of(wanted).iterator(), redis.isCluster());
    }
  }
}
