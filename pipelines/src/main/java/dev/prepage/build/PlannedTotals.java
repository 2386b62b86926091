package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.Names;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.ListingDocument;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.runs.RowTotals;
import dev.prepage.temp.TempStore;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;

/** What a plan adds up to: the counts to report, and the generation to publish. */
final class PlannedTotals {
  private static final int PAGE_HEAD_BYTES = 130;
  private static final int INDEX_ROW_BYTES = 8;
  private static final int DIRECTORY_COPIES = 2;

  private PlannedTotals() {}

  static StoredMeta meta(
      Plan plan,
      EntryRules rules,
      Ordering ordering,
      String generation,
      Instant builtAt,
      TempStore temp) {
    Listing listing = rules.listing();
    RowTotals kept = plan.kept();
    return new StoredMeta(
        listing.name(),
        generation,
        builtAt,
        listing.pageSize(),
        plan.pages(),
        kept.rows(),
        plan.account().read(),
        estimatedBytes(plan) + groupBytes(plan, temp),
        ordering,
        rules.keyParts(),
        rules.keyFields().isEmpty() && rules.keyParts() > 0 ? List.of("@key") : rules.keyFields(),
        listing.groupBy(),
        plan.groups(),
        listing.indexed() ? IndexDocument.bucketsFor(kept.rows()) : 0,
        digest(plan, rules, ordering),
        listing.live(),
        null);
  }

  static Counts counts(Plan plan) {
    ReadAccount account = plan.account();
    return new Counts(
        account.read(),
        account.rejected(),
        account.duplicates(),
        account.filtered(),
        account.ungrouped(),
        plan.overLimit(),
        plan.kept().entries(),
        plan.kept().withoutSortValue());
  }

  /** An order key holds the group and the key, so its length stands for an index row's text. */
  private static long estimatedBytes(Plan plan) {
    Listing listing = plan.listing();
    RowTotals kept = plan.kept();
    long pages =
        kept.itemBytes() + kept.rows() + plan.pages() * (PAGE_HEAD_BYTES + listing.name().length());
    long index = listing.indexed() ? kept.keyBytes() + kept.rows() * INDEX_ROW_BYTES : 0;
    return pages + index;
  }

  /** A group's values stand in the head and the key of each of its pages, and in the directory. */
  private static long groupBytes(Plan plan, TempStore temp) {
    long bytes = 0;
    var quoted = new Bytes();
    for (GroupTotal total : plan.directory(temp)) {
      quoted.clear();
      total.group().forEach(value -> JsonText.appendQuoted(quoted.appendByte(','), value));
      int inKey = Names.join(total.group()).getBytes(UTF_8).length;
      long pages = StoredMeta.pagesFor(total.totalEntries(), plan.listing().pageSize());
      bytes += (pages + DIRECTORY_COPIES) * quoted.length() + pages * inKey;
    }
    return bytes;
  }

  private static String digest(Plan plan, EntryRules rules, Ordering ordering) {
    long digest =
        Hashing.xxh3_64()
            .hashStream()
            .putString(ListingDocument.write(rules.listing()))
            .putString(ordering.signature())
            .putLong(plan.kept().rows())
            .putLong(plan.kept().digest() + plan.facts().digest())
            .getAsLong();
    return HexFormat.of().toHexDigits(digest);
  }
}
