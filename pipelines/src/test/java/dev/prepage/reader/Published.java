package dev.prepage.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.build.Build;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.pages.PageStoreAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Real builds, for the tests of everything that reads. */
public final class Published {
  public static final ObjectMapper JSON = new ObjectMapper();

  private Published() {}

  public static void build(String uri, Path folder, List<String> lines, Listing.Builder... listings)
      throws IOException {
    Path file = Files.write(folder.resolve("bucket.jsonl"), lines);
    Build build =
        Build.from(FileSource.of(List.of(file.toString())))
            .into(PageStoreAddress.of(uri, PageStoreAddress.DEFAULT_PREFIX))
            .tempLocation(folder.toString());
    for (Listing.Builder listing : listings) {
      build.listing(listing.allowShrink(true).allowEmpty(true).build());
    }
    build.run().orThrow();
  }

  public static List<String> posts(int count) {
    return Posts.posts(count);
  }

  public static Listing.Builder newest(String name) {
    return Posts.newest(name);
  }

  public static JsonNode json(String document) {
    try {
      return JSON.readTree(document);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
