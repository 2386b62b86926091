package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A put or a removal, as a user gives it.
 *
 * @param key for a put, the store's key if there is one
 * @param entry the JSON of a put; null for a removal
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Change(List<String> key, byte @Nullable [] entry) {
  public static Change put(List<String> storeKey, byte[] entry) {
    return new Change(List.copyOf(storeKey), entry);
  }

  public static Change removal(List<String> key) {
    return new Change(List.copyOf(key), null);
  }

  PrepageException refusal(String listing, String cause) {
    return entry == null
        ? PrepageException.usage(
            "%s cannot take the key %s: %s"
                .formatted(listing, JsonText.excerpt(String.join(", ", key)), cause))
        : PrepageException.refused(listing + " cannot take the entry: " + cause);
  }
}
