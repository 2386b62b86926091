package dev.prepage.store.pages;

import dev.prepage.model.page.StoredMeta;
import java.util.List;

/**
 * What a rollback did.
 *
 * @param from the generation that was current
 * @param to the generation that is current now
 * @param incomplete newer generations that were passed over, since Redis had lost keys of theirs
 */
public record Rollback(String from, StoredMeta to, List<String> incomplete) {}
