package dev.prepage.store.griddb;

import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import dev.prepage.store.source.SourceProvider;
import dev.prepage.store.source.StoreRequest;
import java.util.List;

/** Containers in GridDB. */
public final class GridDbProvider implements SourceProvider {
  static final SourceOption BUCKET =
      SourceOption.of("bucket", "B", "In GridDB, a container, and repeatable.").asRepeatable();

  @Override
  public List<String> uriStarts() {
    return List.of("griddb://");
  }

  @Override
  public List<SourceOption> options() {
    return List.of(BUCKET, KeyList.OPTION);
  }

  @Override
  public Source source(StoreRequest request) {
    return GridDbSource.open(request);
  }
}
