package dev.prepage.temp;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.io.fs.CreateOptions;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * A Beam file system over a local folder that keeps S3's rules: an object appears whole when it is
 * closed, nothing is appended, and a seek to the end is refused. It counts what this JVM asks of
 * it, and can make each request wait.
 *
 * <p>Its URIs are {@code objects://MILLIS/ABSOLUTE/PATH}, so they work in any process.
 */
public final class ObjectStore extends FileSystem<ObjectId> {
  private static final String CRASH = "crash-at-";
  private static final Map<Path, Traffic> TRAFFIC = new ConcurrentHashMap<>();

  /** Beam finds this as a service. */
  public static final class Registrar implements FileSystemRegistrar {
    @Override
    public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
      return List.of(new ObjectStore());
    }
  }

  /** What was asked of the temp folders under one folder. */
  public static final class Traffic {
    private final LongAdder opens = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private final LongAdder bytesWritten = new LongAdder();
    private final Map<String, Long> created = new ConcurrentHashMap<>();

    /** Requests to read or to write. A seek after a read begins another. */
    public long opens() {
      return opens.sum();
    }

    public long bytesRead() {
      return bytesRead.sum();
    }

    public long bytesWritten() {
      return bytesWritten.sum();
    }

    public long created(String kind) {
      return created.getOrDefault(kind, 0L);
    }
  }

  /** A temp location in a folder. */
  public static String uri(Path folder, int delayMillis) {
    return new ObjectId(delayMillis, folder.toAbsolutePath().toString()).toString();
  }

  public static Traffic traffic(Path folder) {
    return TRAFFIC.computeIfAbsent(folder.toAbsolutePath(), unused -> new Traffic());
  }

  /** The next process to create a temp file of this kind dies on the spot, as if by SIGKILL. */
  public static void crashAt(Path folder, String kind) throws IOException {
    Files.createFile(folder.resolve(CRASH + kind));
  }

  @Override
  protected String getScheme() {
    return ObjectId.SCHEME;
  }

  @Override
  protected ObjectId matchNewResource(String uri, boolean isDirectory) {
    return ObjectId.parse(uri);
  }

  /** Takes an object's name, or {@code FOLDER/*}. */
  @Override
  protected List<MatchResult> match(List<String> patterns) {
    return patterns.stream().map(pattern -> list(ObjectId.parse(pattern))).toList();
  }

  @Override
  protected WritableByteChannel create(ObjectId id, CreateOptions options) throws IOException {
    String kind = id.getFilename().replaceFirst("-.*", "");
    if (Files.deleteIfExists(id.root().resolve(CRASH + kind))) {
      Runtime.getRuntime().halt(137);
    }
    Traffic traffic = request(id);
    traffic.created.merge(kind, 1L, Long::sum);
    Files.createDirectories(id.file().getParent());
    Path upload = id.file().resolveSibling("upload-" + UUID.randomUUID());
    FileChannel out = FileChannel.open(upload, CREATE_NEW, WRITE);
    return new WritableByteChannel() {
      @Override
      public int write(ByteBuffer bytes) throws IOException {
        traffic.bytesWritten.add(bytes.remaining());
        return out.write(bytes);
      }

      @Override
      public boolean isOpen() {
        return out.isOpen();
      }

      @Override
      public void close() throws IOException {
        out.close();
        Files.move(upload, id.file(), StandardCopyOption.ATOMIC_MOVE);
      }
    };
  }

  @Override
  protected SeekableByteChannel open(ObjectId id) throws IOException {
    return new Download(id);
  }

  @Override
  protected void copy(List<ObjectId> from, List<ObjectId> to) {
    throw new UnsupportedOperationException();
  }

  @Override
  protected void rename(List<ObjectId> from, List<ObjectId> to, MoveOptions... options)
      throws IOException {
    for (int i = 0; i < from.size(); i++) {
      request(from.get(i));
      Files.move(from.get(i).file(), to.get(i).file(), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** A folder exists only while it holds an object. */
  @Override
  protected void delete(Collection<ObjectId> ids) throws IOException {
    for (ObjectId id : ids) {
      Files.deleteIfExists(id.file());
      id.file().getParent().toFile().delete();
    }
  }

  private static MatchResult list(ObjectId pattern) {
    File named = pattern.file().toFile();
    File[] files =
        named.getName().equals("*") ? named.getParentFile().listFiles() : new File[] {named};
    return MatchResult.create(
        MatchResult.Status.OK,
        Stream.ofNullable(files)
            .flatMap(Stream::of)
            .filter(File::exists)
            .map(
                file ->
                    MatchResult.Metadata.builder()
                        .setResourceId(new ObjectId(pattern.delayMillis(), file.toString()))
                        .setSizeBytes(file.length())
                        .setIsReadSeekEfficient(true)
                        .build())
            .toList());
  }

  private static Traffic request(ObjectId id) throws InterruptedIOException {
    try {
      TimeUnit.MILLISECONDS.sleep(id.delayMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    Traffic traffic = traffic(id.root());
    traffic.opens.increment();
    return traffic;
  }

  private static final class Download implements SeekableByteChannel {
    private final ObjectId id;
    private final Traffic traffic;
    private final FileChannel in;
    private boolean begun;

    Download(ObjectId id) throws IOException {
      this.id = id;
      traffic = request(id);
      in = FileChannel.open(id.file());
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
      begun = true;
      int read = in.read(bytes);
      traffic.bytesRead.add(Math.max(0, read));
      return read;
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
      if (position >= in.size()) {
        throw new IllegalArgumentException("new position too high");
      }
      if (begun && position != in.position()) {
        request(id);
      }
      in.position(position);
      return this;
    }

    @Override
    public long position() throws IOException {
      return in.position();
    }

    @Override
    public long size() throws IOException {
      return in.size();
    }

    @Override
    public int write(ByteBuffer bytes) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return in.isOpen();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
