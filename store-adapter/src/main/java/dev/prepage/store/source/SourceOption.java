package dev.prepage.store.source;

/**
 * An option of a source. The command line takes it as {@code --NAME}, and a job file as {@code
 * NAME}.
 *
 * @param name in lower case with hyphens, such as {@code bucket-type}
 * @param label what the help calls its value, such as {@code FILE}
 * @param description a sentence for the help
 * @param path whether the value names a file, which a job file then looks for beside itself
 */
public record SourceOption(
    String name, String label, String description, boolean repeatable, boolean path) {

  /** An option with one value, which is not a path. */
  public static SourceOption of(String name, String label, String description) {
    return new SourceOption(name, label, description, false, false);
  }

  public SourceOption asRepeatable() {
    return new SourceOption(name, label, description, true, path);
  }

  public SourceOption asPath() {
    return new SourceOption(name, label, description, repeatable, true);
  }

  @Override
  public String toString() {
    return "--" + name;
  }
}
