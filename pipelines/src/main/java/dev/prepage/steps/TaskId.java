package dev.prepage.steps;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;

/** Names a task of a stage. Tasks are numbered within each listing. */
public record TaskId(int listing, int number) implements Serializable {
  static final Coder<TaskId> CODER = new IdCoder();

  /** The task of the same listing that has another number. */
  public TaskId numbered(int other) {
    return new TaskId(listing, other);
  }

  /** Beam groups only by keys whose coder is deterministic, which Java's serialization is not. */
  private static final class IdCoder extends AtomicCoder<TaskId> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(TaskId id, OutputStream out) throws IOException {
      VarIntCoder.of().encode(id.listing, out);
      VarIntCoder.of().encode(id.number, out);
    }

    @Override
    public TaskId decode(InputStream in) throws IOException {
      return new TaskId(VarIntCoder.of().decode(in), VarIntCoder.of().decode(in));
    }
  }
}
