package dev.prepage.spring;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortField;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.ReadException;
import dev.prepage.reader.Readers;
import dev.prepage.reader.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;

/** Answers Spring Data's requests for pages from a listing. */
public final class Paging {
  private Paging() {}

  /**
   * The values that a request of any size asks for. A page past the end is empty, and so is any
   * page of an unknown group. A request may be unsorted, or sorted in the listing's own order or
   * its reverse.
   *
   * @throws PrepageException if the request has another sort, or the listing cannot be read
   */
  public static <T> Page<T> page(ListingReader listing, Pageable request, Class<T> type) {
    GenerationMeta meta = listing.meta();
    Sort sort = request.getSort();
    boolean turn = sort.isSorted() && asksForReverse(sort, meta) != Readers.isReversed(listing);
    try {
      return read(turn ? listing.reversed() : listing, request, type, Readers.largestSlice(meta));
    } catch (ReadException e) {
      if (e.reason() == ReadException.Reason.NO_SUCH_GROUP) {
        return Page.empty(request);
      }
      throw e;
    }
  }

  private static <T> Page<T> read(
      ListingReader listing, Pageable request, Class<T> type, int largestSlice) {
    int size = request.isPaged() ? request.getPageSize() : Integer.MAX_VALUE;
    Slice slice;
    try {
      slice =
          listing.slice(request.isPaged() ? request.getOffset() : 0, Math.min(size, largestSlice));
    } catch (ReadException e) {
      if (e.reason() == ReadException.Reason.PAST_THE_END) {
        return new PageImpl<>(List.of(), request, listing.slice(0, 1).totalEntries());
      }
      throw e;
    }
    List<T> values = new ArrayList<>(slice.values(type));
    while (values.size() < size && slice.next().isPresent()) {
      slice = listing.slice(slice.next().get(), Math.min(size - values.size(), largestSlice));
      values.addAll(slice.values(type));
    }
    return new PageImpl<>(values, request, slice.totalEntries());
  }

  private static boolean asksForReverse(Sort sort, GenerationMeta meta) {
    List<Sort.Order> asked = sort.toList();
    List<SortField> fields = meta.sortFields();
    if (matches(asked, fields, Order.ASC)) {
      return false;
    }
    if (matches(asked, fields, Order.DESC)) {
      return true;
    }
    throw PrepageException.usage(
        "listing \"%s\" cannot be sorted by %s: it is read by %s, or the other way round"
            .formatted(
                meta.listing(),
                sort,
                fields.stream()
                    .map(field -> field.name() + ": " + field.order())
                    .collect(Collectors.joining(", "))));
  }

  /** Whether the request names the first fields, ascending just where they have this order. */
  private static boolean matches(List<Sort.Order> asked, List<SortField> fields, Order ascending) {
    return asked.size() <= fields.size()
        && IntStream.range(0, asked.size())
            .allMatch(
                i ->
                    letters(asked.get(i).getProperty()).equals(letters(fields.get(i).name()))
                        && asked.get(i).isAscending() == (fields.get(i).order() == ascending));
  }

  /** So that the property {@code updatedAt} names the field {@code updated_at}. */
  private static String letters(String name) {
    return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }
}
