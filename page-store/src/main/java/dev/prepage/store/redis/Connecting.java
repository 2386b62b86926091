package dev.prepage.store.redis;

import dev.prepage.model.Background;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A connection that is made in the background, since loading a client takes a while. */
public final class Connecting<T> implements AutoCloseable {
  private final CompletableFuture<T> connection;
  private final Consumer<T> close;

  public Connecting(Supplier<T> open, Consumer<T> close) {
    this.connection = Background.start(open);
    this.close = close;
  }

  /** Waits for the connection. */
  public T get() {
    return Background.join(connection);
  }

  @Override
  public void close() {
    T made = connection.exceptionally(failure -> null).join();
    if (made != null) {
      close.accept(made);
    }
  }
}
