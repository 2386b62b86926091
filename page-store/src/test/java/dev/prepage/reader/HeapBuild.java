package dev.prepage.reader;

import static dev.prepage.model.page.StoredMeta.GROUPS_PER_DIRECTORY_PAGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.entry.EntryShaper;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.DirectoryDocument;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.layout.StoredPage;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.pages.PageWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Sorts entries with distinct keys on the heap and stores them as plain pages, without Beam. */
public final class HeapBuild {
  private final Listing listing;
  private final ListingKeys keys;
  private final Map<byte[], Map<byte[], JsonSpan>> groups = new TreeMap<>(Arrays::compareUnsigned);
  private final StoredMeta meta;

  public static void publish(String uri, List<String> lines, Listing.Builder... listings) {
    var address = PageStoreAddress.of(uri, PageStoreAddress.DEFAULT_PREFIX);
    for (Listing.Builder listing : listings) {
      try (PageWriter documents = PageWriter.open(address);
          PageWriter pointer = PageWriter.open(address)) {
        var build = new HeapBuild(listing.build(), lines);
        build.write(documents);
        documents.finish();
        pointer.put(build.keys.current(), build.meta.generation().getBytes(UTF_8));
        pointer.finish();
      } catch (BadEntryException e) {
        throw new AssertionError(e);
      }
    }
  }

  private HeapBuild(Listing listing, List<String> lines) throws BadEntryException {
    this.listing = listing;
    keys = new ListingKeys(PageStoreAddress.DEFAULT_PREFIX, listing.name());
    var rules = new EntryRules(listing, EntryTraits.VALUES_ONLY, Instant.now());
    var shaper = new EntryShaper(List.of(rules));
    if (listing.groupBy().isEmpty()) {
      group(new byte[0]);
    }
    for (String line : lines) {
      byte[] json = line.getBytes(UTF_8);
      shaper.scan(json, 0, json.length);
      ShapedEntry entry = shaper.shape(0);
      for (int i = 0; i < entry.groupCount(); i++) {
        group(entry.group(i).toArray())
            .put(entry.order().toArray(), JsonSpan.of(entry.item().toArray()));
      }
    }
    long entries = groups.values().stream().mapToLong(Map::size).sum();
    meta =
        new StoredMeta(
            listing.name(),
            UUID.randomUUID().toString(),
            Instant.now(),
            listing.pageSize(),
            groups.values().stream().mapToLong(items -> pagesFor(items.size())).sum(),
            entries,
            lines.size(),
            lines.stream().mapToLong(String::length).sum(),
            shaper.observations(0).verdict(rules),
            rules.keyParts(),
            rules.keyFields(),
            listing.groupBy(),
            listing.groupBy().isEmpty() ? 0 : groups.size(),
            listing.indexed() ? IndexDocument.bucketsFor(entries) : 0,
            "digest",
            false,
            null);
  }

  private Map<byte[], JsonSpan> group(byte[] encoded) {
    return groups.computeIfAbsent(encoded, unseen -> new TreeMap<>(Arrays::compareUnsigned));
  }

  private long pagesFor(int entries) {
    return StoredMeta.pagesFor(entries, listing.pageSize());
  }

  private void write(PageWriter out) {
    String id = meta.generation();
    List<List<String>> buckets =
        Stream.<List<String>>generate(ArrayList::new).limit(meta.indexBuckets()).toList();
    var totals = new ArrayList<GroupTotal>();
    groups.forEach(
        (encoded, sorted) -> {
          List<String> group = OrderKeys.parts(encoded, 0, encoded.length);
          List<JsonSpan> items = List.copyOf(sorted.values());
          totals.add(new GroupTotal(group, items.size()));
          for (int page = 1; page <= pagesFor(items.size()); page++) {
            var rows = new Rows<>(part(items, page, meta.pageSize()), items.size());
            out.put(
                keys.page(id, page, group),
                StoredPage.assemble(meta, group, page, rows).document());
          }
          for (int i = 0; listing.indexed() && i < items.size(); i++) {
            var row = new Bytes();
            byte[] item = items.get(i).bytes();
            Bytes key = Item.keyText(new Item(item, 0, item.length).key());
            long hash = IndexDocument.appendRow(row, key.array(), 0, key.length(), i + 1, group);
            buckets.get((int) IndexDocument.bucketOf(hash, buckets.size())).add(row.toString());
          }
        });
    for (int page = 1; page <= meta.directoryPages(); page++) {
      out.put(
          keys.directory(id, page),
          DirectoryDocument.write(part(totals, page, GROUPS_PER_DIRECTORY_PAGE)));
    }
    for (int i = 0; i < buckets.size(); i++) {
      out.put(keys.index(id, i), ("[" + String.join(",", buckets.get(i)) + "]").getBytes(UTF_8));
    }
    out.put(keys.meta(id), MetaDocument.write(meta));
  }

  private static <T> List<T> part(List<T> all, int number, int size) {
    return all.subList((number - 1) * size, Math.min(all.size(), number * size));
  }
}
