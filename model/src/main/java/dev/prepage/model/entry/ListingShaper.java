package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.Projection;
import dev.prepage.model.listing.Field;
import dev.prepage.model.order.OrderKeyWriter;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.page.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies one listing's rules to the entry last scanned. */
final class ListingShaper {
  private final ShapedEntry shaped = new ShapedEntry();
  private final OrderKeyWriter order = new OrderKeyWriter(shaped.order());
  private final Observations observations = new Observations();
  private final Item.Writer item;
  private final JsonScanner scanner;
  private final FieldWatch fieldWatch;
  private final EntryKey key;
  private final Ranker ranker;
  private final Filter filter;
  private final Grouper grouper;
  private final SortValue[] sort;
  private final @Nullable Projection projection;
  private final @Nullable ContentHash content;
  private int sortBytes;

  ListingShaper(EntryRules rules, ScannedEntry entry) {
    scanner = entry.scanner();
    fieldWatch = new FieldWatch(rules, scanner, observations.fields());
    key = new EntryKey(rules.options().key(), rules.keyParts(), entry);
    var readers = new FieldReaders(rules, entry, key, observations);
    ranker = new Ranker(readers, shaped.rank());
    filter = new Filter(readers);
    grouper = new Grouper(readers);
    shaped.groups = grouper.groups();
    sort = new SortValue[rules.sort().size()];
    for (int i = 0; i < sort.length; i++) {
      sort[i] = new SortValue(rules.sort().get(i), readers, observations.sortValues(i));
    }
    item = new Item.Writer(shaped.item(), rules.keyParts(), sort.length);
    content = rules.listing().live() ? new ContentHash() : null;
    List<Field> fields = rules.options().fields();
    projection =
        fields.isEmpty()
            ? null
            : new Projection(scanner, fields.stream().map(Field::path).toList());
  }

  Observations observations() {
    return observations;
  }

  ShapedEntry shape() throws BadEntryException {
    fieldWatch.observe();
    boolean passes = identify() && filter.passes();
    shaped.groupCount = passes ? grouper.findGroups() : 0;
    shaped.standing =
        !passes ? Standing.FILTERED : shaped.groupCount == 0 ? Standing.UNGROUPED : Standing.LISTED;
    if (shaped.standing == Standing.LISTED) {
      writeItemAndOrder();
    }
    return shaped;
  }

  /** Returns false for a record without a key that {@code --require} leaves out anyway. */
  private boolean identify() throws BadEntryException {
    try {
      key.read(shaped.key().clear());
    } catch (BadEntryException e) {
      if (filter.hasRequiredFields()) {
        throw e;
      }
      shaped.key().clear();
      return false;
    }
    int latestByBytes = ranker.rank();
    if (content != null) {
      long hash = content.of(scanner.json(), scanner.start(), scanner.end());
      EntryFacts.write(shaped.facts().clear(), hash, shaped.rank().array(), latestByBytes);
    }
    return true;
  }

  private void writeItemAndOrder() throws BadEntryException {
    shaped.order().clear();
    item.begin();
    key.writeTo(item);
    shaped.hasSortValue = false;
    sortBytes = 0;
    for (int i = 0; i < sort.length; i++) {
      shaped.hasSortValue |= writeSortValue(i);
    }
    EntryKey.checkLength(sortBytes, "sort value");
    if (projection == null) {
      item.value().append(scanner.json(), scanner.start(), scanner.end() - scanner.start());
    } else {
      projection.appendTo(item.value());
    }
    int valueStart = item.end();
    shaped.keyTextLength = item.keyLength();
    Bytes written = shaped.item();
    order.end(shaped.key(), written.array(), 0, valueStart, written.length());
  }

  /** Returns whether the entry has a value for this sort field. */
  private boolean writeSortValue(int index) throws BadEntryException {
    SortValue value = sort[index];
    if (value.rule().kind() == SortKind.KEY) {
      item.noSortValue(index);
      order.compositeKey(shaped.key(), value.rule().order());
      return true;
    }
    if (!value.read()) {
      item.noSortValue(index);
      order.absent();
      return false;
    }
    value.appendJson(item.sortValue(index));
    value.writeTo(order);
    sortBytes += value.textLength();
    return true;
  }
}
