package dev.prepage.temp;

import java.nio.file.Path;
import org.apache.beam.sdk.io.fs.ResolveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;

/** An object of the {@link ObjectStore}, which lies in a temp folder. */
record ObjectId(int delayMillis, String path) implements ResourceId {
  static final String SCHEME = "objects";

  static ObjectId parse(String uri) {
    int start = (SCHEME + "://").length();
    int slash = uri.indexOf('/', start);
    return new ObjectId(Integer.parseInt(uri.substring(start, slash)), uri.substring(slash));
  }

  Path file() {
    return Path.of(path);
  }

  /** The folder that was given as the temp location. */
  Path root() {
    return file().getParent().getParent();
  }

  @Override
  public ResourceId resolve(String other, ResolveOptions options) {
    return new ObjectId(delayMillis, path + "/" + other);
  }

  @Override
  public ResourceId getCurrentDirectory() {
    return new ObjectId(delayMillis, file().getParent().toString());
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public String getFilename() {
    return file().getFileName().toString();
  }

  @Override
  public boolean isDirectory() {
    return false;
  }

  @Override
  public String toString() {
    return SCHEME + "://" + delayMillis + path;
  }
}
