package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.DirectoryDocument;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.KeyValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.LongStream;

/**
 * A plain generation's groups, as Redis holds them. They are stored twice: in the directory for
 * readers, and beside the history, so that group pages can be found when Redis has lost either.
 */
final class GroupRecords implements Iterable<GroupTotal> {
  private static final int PAGES_PER_COMMAND = 16;

  private final Redis redis;
  private final ListingKeys keys;
  private final StoredMeta meta;
  private final long pages;

  GroupRecords(Redis redis, ListingKeys keys, StoredMeta meta) {
    this.redis = redis;
    this.keys = keys;
    this.meta = meta;
    pages = meta.compact() ? 0 : meta.directoryPages();
  }

  /** Writes both copies of each directory page, the readers' one through the given writer. */
  void write(Iterable<GroupTotal> groups, Lease lease, PageWriter writer) {
    Iterator<GroupTotal> remaining = groups.iterator();
    var notes = new ArrayList<String>();
    for (long number = 1; number <= pages; number++) {
      var page = new ArrayList<GroupTotal>();
      while (page.size() < StoredMeta.GROUPS_PER_DIRECTORY_PAGE && remaining.hasNext()) {
        page.add(remaining.next());
      }
      byte[] document = DirectoryDocument.write(page);
      writer.put(keys.directory(meta.generation(), number), document);
      Collections.addAll(notes, field(number), new String(document, UTF_8));
      if (number % PAGES_PER_COMMAND == 0 || number == pages) {
        lease.run("noteGroups", notes.toArray(String[]::new));
        notes.clear();
      }
    }
  }

  /** Whether Redis still has what {@link #write} noted. */
  boolean isNoted() {
    return redis.await(redis.commands().hexists(hash(), field(1).getBytes(UTF_8)));
  }

  void forget() {
    for (long first = 1; first <= pages; first += PAGES_PER_COMMAND) {
      redis.await(redis.commands().hdel(hash(), fieldsFrom(first)));
    }
  }

  /** Leaves out the groups of a page of which both copies are gone. */
  @Override
  public Iterator<GroupTotal> iterator() {
    return new Iterator<>() {
      private Iterator<GroupTotal> fetched = Collections.emptyIterator();
      private long nextPage = 1;

      @Override
      public boolean hasNext() {
        while (!fetched.hasNext() && nextPage <= pages) {
          fetched = fetchFrom(nextPage).iterator();
          nextPage += PAGES_PER_COMMAND;
        }
        return fetched.hasNext();
      }

      @Override
      public GroupTotal next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return fetched.next();
      }
    };
  }

  private List<GroupTotal> fetchFrom(long first) {
    var groups = new ArrayList<GroupTotal>();
    long number = first;
    for (KeyValue<byte[], byte[]> noted :
        redis.await(redis.commands().hmget(hash(), fieldsFrom(first)))) {
      byte[] directory = keys.directory(meta.generation(), number++).getBytes(UTF_8);
      byte[] page =
          noted.hasValue() ? noted.getValue() : redis.await(redis.commands().get(directory));
      if (page != null) {
        groups.addAll(DirectoryDocument.read(page));
      }
    }
    return groups;
  }

  private byte[][] fieldsFrom(long first) {
    return LongStream.rangeClosed(first, pages)
        .limit(PAGES_PER_COMMAND)
        .mapToObj(number -> field(number).getBytes(UTF_8))
        .toArray(byte[][]::new);
  }

  private String field(long number) {
    return meta.generation() + ":" + number;
  }

  private byte[] hash() {
    return keys.groupRecords().getBytes(UTF_8);
  }
}
