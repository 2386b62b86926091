package dev.prepage.cli;

import dev.prepage.build.BuildListener;
import dev.prepage.load.InputEntries;
import dev.prepage.load.KeysFile;
import dev.prepage.load.Load;
import dev.prepage.model.PrepageException;
import dev.prepage.store.Sources;
import dev.prepage.store.Stores;
import dev.prepage.store.redis.Connecting;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    description =
        "Puts the entries of files into a bucket in Redis or Riak. Bad input stores nothing.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  prepage load posts.jsonl --into redis://localhost --bucket post: --key id",
      "  prepage load events/ --into riak://localhost --bucket events --keys-out keys.txt"
    })
final class LoadCommand implements Runnable {
  private final Console console;

  @Parameters(paramLabel = "FILE", description = "Files, globs and folders; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--into", paramLabel = "URI", required = true, description = "The store.")
  private String into = "";

  @Option(
      names = "--bucket",
      paramLabel = "B",
      required = true,
      description = "A Redis key prefix or a Riak bucket.")
  private String bucket = "";

  @Option(names = "--bucket-type", paramLabel = "T", description = "The Riak bucket type.")
  private @Nullable String bucketType;

  @Option(
      names = "--key",
      paramLabel = "F",
      split = ",",
      description =
          "The fields that give an entry's key, replacing what is there. Default: a new random key.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--keys-out",
      paramLabel = "FILE",
      description = "Lists the random keys in a new file, one a line, in input order.")
  private @Nullable Path keysOut;

  @Mixin private SourceOptions source = new SourceOptions(Sources.fileOptions());
  @Mixin private RedisOptions redis;

  LoadCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    if (files.stream().anyMatch(Stores::isStoreUri)) {
      throw PrepageException.usage("load reads files: a store's URI goes after --into");
    }
    if (keysOut != null && !key.isEmpty()) {
      throw PrepageException.usage("--keys-out lists random keys: leave out either it or --key");
    }
    var request =
        StoreRequest.of(into, bucket)
            .with("bucket-type", Stream.ofNullable(bucketType).toArray(String[]::new))
            .withPagePrefix(redis.prefix());
    Source input = source.open(files);
    Load.LoadTotals result;
    try (var destination = new Connecting<>(() -> Stores.loader(request), BucketLoader::close);
        var entries = new InputEntries(input);
        var progress = new Progress(console, System::nanoTime)) {
      BuildListener listener = console.terminal() ? progress : new BuildListener() {};
      if (keysOut != null && entries.hasKeys() && entries.size() > 0) {
        throw PrepageException.usage(
            "--keys-out lists random keys, and these entries have their own");
      }
      result = store(new Load(entries, key, listener), destination.get());
    }
    console.out().println(summary(result));
  }

  private Load.LoadTotals store(Load load, BucketLoader loader) {
    if (keysOut == null) {
      return load.into(loader, keys -> {});
    }
    try (var keys = new KeysFile(keysOut)) {
      return load.into(loader, keys::append);
    }
  }

  private String summary(Load.LoadTotals result) {
    String entries =
        Summary.number(result.stored()) + (result.stored() == 1 ? " entry" : " entries");
    String loaded = "Loaded " + entries + " into " + Console.printable(bucket);
    return result.duplicates() == 0
        ? loaded
        : loaded
            + " ("
            + Summary.number(result.duplicates())
            + " more gave way to a later one with the same key)";
  }
}
