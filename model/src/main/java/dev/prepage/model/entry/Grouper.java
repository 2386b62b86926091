package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import java.util.ArrayList;
import java.util.List;

/** Finds the groups of the entry last scanned: every combination of its group fields' values. */
final class Grouper {
  private final GroupValues[] fields;
  private final List<Bytes> groups = new ArrayList<>(List.of(new Bytes()));

  Grouper(FieldReaders readers) {
    fields =
        readers.rules().options().groupBy().stream()
            .map(field -> new GroupValues(field, readers))
            .toArray(GroupValues[]::new);
  }

  /** The reused buffers, of which {@link #findGroups} fills the first few. */
  List<Bytes> groups() {
    return groups;
  }

  /** Returns how many groups there are. Without group fields there is one, which is empty. */
  int findGroups() throws BadEntryException {
    if (fields.length == 0) {
      return 1;
    }
    int count = 1;
    for (GroupValues field : fields) {
      count = Math.min(count * field.read(), Limits.GROUPS_PER_ENTRY + 1);
    }
    if (count > Limits.GROUPS_PER_ENTRY) {
      throw new BadEntryException(
          "the entry is in more groups than the limit of " + Limits.GROUPS_PER_ENTRY);
    }
    for (int index = 0; index < count; index++) {
      if (index == groups.size()) {
        groups.add(new Bytes(64));
      }
      writeCombination(groups.get(index).clear(), index);
    }
    return count;
  }

  private void writeCombination(Bytes group, int index) throws BadEntryException {
    int rest = index;
    for (GroupValues field : fields) {
      field.append(group, rest % field.count());
      rest /= field.count();
    }
    EntryKey.checkLength(group.length() - fields.length, "group");
  }
}
