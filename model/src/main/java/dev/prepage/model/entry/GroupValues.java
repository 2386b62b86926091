package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.listing.SuffixedField;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.time.CalendarUnit;
import dev.prepage.model.time.TimeForm;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The distinct values that one {@code --group-by} field has in the entry last scanned. */
final class GroupValues {
  /** Up to here a search for repeats is quicker than a set, and allocates nothing. */
  private static final int FEW = 16;

  private final FieldReader field;
  private final @Nullable CalendarUnit unit;
  private final ValueParser parser;
  private final JsonCursor elements = new JsonCursor();
  private final FieldValue element = new FieldValue();
  private final Bytes period = new Bytes(16);

  private final Bytes encoded = new Bytes();
  private final int[] starts = new int[Limits.GROUPS_PER_ENTRY + 2];
  private final Set<String> beyondFew = new HashSet<>();
  private int count;

  GroupValues(SuffixedField<CalendarUnit> groupBy, FieldReaders fields) {
    field = fields.reader(FieldRole.GROUP_BY, groupBy.field());
    unit = groupBy.suffix();
    parser = fields.parser(FieldRole.GROUP_BY, groupBy.field());
  }

  /** Finds the values and returns their count. It stops at one more than an entry may have. */
  int read() throws BadEntryException {
    if (count > FEW) {
      beyondFew.clear();
    }
    count = 0;
    encoded.clear();
    FieldValue value = field.read();
    if (value.type() != FieldValue.Type.ARRAY) {
      add(value);
      return count;
    }
    if (unit != null) {
      field.rejectIfDateInParts(value);
    }
    elements.open(value.bytes(), value.start(), value.end());
    while (count <= Limits.GROUPS_PER_ENTRY && elements.next()) {
      add(element.setJson(value.bytes(), elements.start(), elements.end()));
    }
    return count;
  }

  int count() {
    return count;
  }

  /** Appends a value as an encoded part. */
  void append(Bytes to, int index) {
    to.append(encoded.array(), starts[index], starts[index + 1] - starts[index]);
  }

  private void add(FieldValue value) throws BadEntryException {
    if (value.isMissing() || (unit != null && ValueParser.isBlank(value))) {
      return;
    }
    field.checkText(value);
    if (unit == null) {
      OrderKeys.appendPart(encoded, value.bytes(), value.start(), value.end());
    } else {
      TimeForm form = parser.readTime(value);
      if (!form.isTime()) {
        throw field.reject(value, parser.whyNotATime(value, form));
      }
      parser.appendPeriod(period.clear(), unit);
      OrderKeys.appendPart(encoded, period.array(), 0, period.length());
    }
    if (isRepeat(starts[count], encoded.length())) {
      encoded.truncate(starts[count]);
    } else {
      starts[++count] = encoded.length();
    }
  }

  private boolean isRepeat(int start, int end) {
    byte[] bytes = encoded.array();
    for (int i = 0; i < Math.min(count, FEW); i++) {
      if (Arrays.equals(bytes, starts[i], starts[i + 1], bytes, start, end)) {
        return true;
      }
    }
    return count >= FEW && !beyondFew.add(new String(bytes, start, end - start, ISO_8859_1));
  }
}
