package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.Bytes;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A shaper for one listing. JSON given to it, and returned by it, has {@code '} for {@code "}. */
final class Shaping {
  static final Instant NOW = Instant.parse("2024-01-01T00:00:00Z");

  private final EntryRules rules;
  private final EntryShaper shaper;

  Shaping(Listing.Builder listing) {
    this(listing, EntryTraits.VALUES_ONLY);
  }

  Shaping(Listing.Builder listing, EntryTraits traits) {
    this(new EntryRules(listing.build(), traits, NOW));
  }

  private Shaping(EntryRules rules) {
    this.rules = rules;
    shaper = new EntryShaper(List.of(rules));
  }

  static Listing.Builder sortedBy(String field) {
    return Listing.named("test").sort(field);
  }

  static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  static List<String> parts(Bytes encoded) {
    return OrderKeys.parts(encoded.array(), 0, encoded.length());
  }

  ShapedEntry shape(String value) throws BadEntryException {
    byte[] bytes = json(value);
    shaper.scan(bytes, 0, bytes.length);
    return shaper.shape(0);
  }

  ShapedEntry shape(StoredEntry entry) throws BadEntryException {
    shaper.scan(entry);
    return shaper.shape(0);
  }

  String item(String value) throws BadEntryException {
    return shape(value).item().toString().replace('"', '\'');
  }

  List<List<String>> groups(String value) throws BadEntryException {
    ShapedEntry entry = shape(value);
    List<List<String>> groups = new ArrayList<>();
    for (int i = 0; i < entry.groupCount(); i++) {
      groups.add(parts(entry.group(i)));
    }
    return groups;
  }

  SortKind verdictOn(String... values) throws BadEntryException {
    for (String value : values) {
      shape(value);
    }
    return ordering().fields().get(0).assumedKind();
  }

  /** As a build does, which judges what it has seen before it counts the rejects. */
  Ordering verdictDespiteRejects(String rejected) {
    assertThatThrownBy(() -> shape(rejected)).isInstanceOf(BadEntryException.class);
    return ordering();
  }

  /** Shapes single entries for a generation of what was shaped so far. */
  Shaping settled() {
    return new Shaping(rules.settledBy(ordering(), observations().findings(rules)));
  }

  Ordering ordering() {
    return observations().verdict(rules);
  }

  List<String> warnings() {
    return observations().warnings(rules);
  }

  Observations observations() {
    return shaper.observations(0);
  }

  EntryRules rules() {
    return rules;
  }
}
