package dev.prepage.store.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded properties: neither the splits nor the edges of the buffer change what is read. */
class FileSplitsTest {
  private static final String[] TEXTS = {
    "a", "}{", "\\\"", "\\\\", "}\\n{", "[", "é😀", "},", "} ", "0123456789abcdef"
  };
  private static final String[] BROKEN = {
    "{\"x\":\"cut", "{\"x\":1}}", "{\"x\":[", "oops", "{\"x\""
  };
  private static final String[] SHRAPNEL = {
    "{",
    "}",
    "[",
    "]",
    "\"",
    "\\",
    ",",
    ":",
    "\n",
    "\r\n",
    " ",
    "  ",
    "1",
    "null",
    "\ufeff",
    "}\n{",
    "}\n{",
    "{\"a\":1}",
    "{\"a\":1}\n",
    "\n{\"a\": [{}]} \r\n",
    "\n  {"
  };

  @TempDir Path folder;

  @Test
  void filesThatChangeFormGiveTheirRecordsAndLines() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      var file = new Writer(random);
      for (int sections = seed % 50 == 0 ? 3_000 : random.nextInt(8); sections > 0; sections--) {
        file.section();
      }
      Path path = folder.resolve("bucket.json");
      if (seed % 7 == 0) {
        Files.write(path, Reading.gzip(file.text.toString()));
      } else {
        Files.writeString(path, file.text);
      }

      for (long partBytes : List.of(1L << 30, 1L + file.text.length() / (1 + random.nextInt(20)))) {
        FileSource source = Reading.source(path).withPartBytes(partBytes);
        Reading read = seed % 2 == 0 ? Reading.of(source) : Reading.parsing(source);

        assertThat(read.records).as("seed %d", seed).isEqualTo(file.records);
        assertThat(read.lines.stream().map(line -> line.split(":", 2)[0]).toList())
            .as("seed %d", seed)
            .isEqualTo(file.lines);
      }
    }
  }

  @Test
  void rubbishGivesOneResultHoweverItIsSplitOrBuffered() throws IOException {
    for (int seed = 0; seed < 1_500; seed++) {
      var random = new Random(seed);
      var text = new StringBuilder(random.nextBoolean() ? "{" : "[");
      for (int pieces = random.nextInt(60); pieces > 0; pieces--) {
        text.append(pick(random, SHRAPNEL));
      }
      Path path = Files.writeString(folder.resolve("fuzz.json"), text);
      List<Object> whole = outcome(Reading.source(path), Reading::of);
      Function<FileSource, Reading> way = seed % 3 == 0 ? Reading::of : Reading::parsing;

      assertThat(outcome(Reading.source(path), Reading::parsing))
          .as("seed %d: %s", seed, text)
          .isEqualTo(whole);
      assertThat(outcome(Reading.source(path).withPartBytes(1 + random.nextInt(30)), way))
          .as("seed %d: %s", seed, text)
          .isEqualTo(whole);
      if (seed % 4 == 0) {
        int padding = Window.READ_BYTES - random.nextInt(text.length() + 1);
        Files.writeString(path, " ".repeat(padding - 1) + "\n" + text);
        assertThat(outcome(Reading.source(path), way).get(0))
            .as("seed %d: %s", seed, text)
            .isEqualTo(whole.get(0));
      }
    }
  }

  @Test
  void aLargeFileIsSplitEvenly() throws IOException {
    Path path = Files.writeString(folder.resolve("a.jsonl"), "{\"n\":12}\r\n".repeat(10_000));
    Scan scan = Reading.source(path).withPartBytes(30_000).scan();

    assertThat(scan.partitions())
        .hasSize(4)
        .extracting(partition -> ((FilePartition) partition).pieces().get(0).part())
        .allSatisfy(part -> assertThat(part.end() - part.start()).isBetween(24_980L, 25_020L));
  }

  private static List<Object> outcome(FileSource source, Function<FileSource, Reading> way) {
    try {
      Reading read = way.apply(source);
      return List.of(read.records, read.lines);
    } catch (PrepageException e) {
      return List.of(e.getMessage());
    }
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Writes a file in sections of random forms, and notes what should be read from it. */
  private static final class Writer {
    final StringBuilder text = new StringBuilder();
    final List<String> records = new ArrayList<>();
    final List<String> lines = new ArrayList<>();
    private final Random random;
    private int line = 1;

    Writer(Random random) {
      this.random = random;
    }

    void section() {
      String newline = pick(random, "\n", "\r\n");
      String indent = pick(random, "", "  ", "\t");
      int count = 1 + random.nextInt(6);
      switch (random.nextInt(5)) {
        case 0 -> objects(count, pick(random, newline, newline + newline), "", "");
        case 1 -> objects(count, pick(random, "", " "), "", "");
        case 2 -> objects(count, newline, newline, indent);
        case 3 -> {
          String margin = pick(random, "", newline + indent);
          append("[" + margin);
          objects(count, "," + margin, pick(random, "", margin), indent);
          append(pick(random, "", newline) + "]");
        }
        default -> {
          record(pick(random, BROKEN));
          append(newline);
          objects(1 + count, newline, "", "");
        }
      }
      append(newline);
    }

    private void objects(int count, String separator, String margin, String indent) {
      for (int i = 0; i < count; i++) {
        append(i == 0 ? "" : separator);
        record(object(margin, margin.isEmpty() ? "" : indent, 0));
      }
    }

    private String object(String margin, String indent, int depth) {
      var fields = new ArrayList<String>();
      String inner = margin + indent;
      for (int count = random.nextInt(4); count > 0; count--) {
        String value =
            switch (random.nextInt(depth < 2 ? 4 : 2)) {
              case 0 -> String.valueOf(random.nextInt());
              case 1 -> "\"" + pick(random, TEXTS) + pick(random, TEXTS) + "\"";
              case 2 -> object(inner, indent, depth + 1);
              default -> "[" + inner + indent + object(inner + indent, indent, depth + 1) + "]";
            };
        fields.add(inner + "\"" + pick(random, TEXTS) + "\":" + value);
      }
      return "{" + String.join(",", fields) + margin + "}";
    }

    private void record(String record) {
      records.add(record);
      lines.add(String.valueOf(line));
      append(record);
    }

    private void append(String more) {
      text.append(more);
      line += (int) more.chars().filter(c -> c == '\n').count();
    }
  }
}
