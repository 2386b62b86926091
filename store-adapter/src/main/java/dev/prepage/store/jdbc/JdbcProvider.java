package dev.prepage.store.jdbc;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import dev.prepage.store.source.SourceProvider;
import dev.prepage.store.source.StoreRequest;
import java.util.List;

/** Adds {@code jdbc:} URLs. */
public final class JdbcProvider implements SourceProvider {
  private static final SourceOption QUERY =
      SourceOption.of("query", "SQL", "For a jdbc: source, the query whose rows are the entries.");

  @Override
  public List<String> uriStarts() {
    return List.of("jdbc:");
  }

  @Override
  public List<SourceOption> options() {
    return List.of(QUERY);
  }

  @Override
  public Source source(StoreRequest request) {
    String sql =
        request
            .value(QUERY)
            .filter(text -> !text.isBlank())
            .orElseThrow(
                () -> PrepageException.usage("a jdbc: source needs --query 'SELECT ... FROM ...'"));
    return new QuerySource(JdbcAddress.parse(request.uri()), sql);
  }
}
