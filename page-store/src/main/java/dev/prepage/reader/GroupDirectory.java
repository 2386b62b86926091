package dev.prepage.reader;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.DirectoryDocument;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.ReadException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The sorted list of a generation's groups. */
final class GroupDirectory {
  private final Generation generation;
  private final GenerationMeta meta;

  GroupDirectory(Generation generation, GenerationMeta meta) {
    this.generation = generation;
    this.meta = meta;
  }

  CompletableFuture<GroupPage> page(long number) {
    String listing = generation.describe(List.of());
    if (!meta.grouped()) {
      throw PrepageException.usage(listing + " was built without --group-by, so it has no groups");
    }
    long last = meta.directoryPages();
    if (number > last) {
      throw new ReadException(
          Reason.PAST_THE_END,
          listing + " has no page " + number + " of groups: its last is " + last);
    }
    return groupsOn(number).thenApply(groups -> new GroupPage(meta, number, groups));
  }

  CompletableFuture<Group> find(List<String> values) {
    byte[] wanted = OrderKeys.ofParts(values);
    return Search.firstOrLast(
            1,
            meta.directoryPages(),
            number -> groupsOn(number).thenApply(groups -> reaches(groups, wanted)))
        .thenCompose(this::groupsOn)
        .thenApply(
            groups ->
                groups.stream()
                    .filter(group -> group.values().equals(values))
                    .findAny()
                    .orElseThrow(
                        () ->
                            new ReadException(
                                Reason.NO_SUCH_GROUP,
                                "there is no " + generation.describe(values))));
  }

  private static boolean reaches(List<Group> groups, byte[] wanted) {
    Group last = groups.get(groups.size() - 1);
    return Arrays.compareUnsigned(OrderKeys.ofParts(last.values()), wanted) >= 0;
  }

  private CompletableFuture<List<Group>> groupsOn(long number) {
    return generation.directoryPage(number).thenApply(this::parse);
  }

  private List<Group> parse(byte[] document) {
    return DirectoryDocument.read(document).stream()
        .map(
            total ->
                new Group(
                    total.group(),
                    total.totalEntries(),
                    GenerationMeta.pagesFor(total.totalEntries(), meta.pageSize())))
        .toList();
  }
}
