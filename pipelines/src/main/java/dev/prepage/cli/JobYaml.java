package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** The syntax of a job file: names and values as they were typed, each with its line. */
final class JobYaml {
  static final int MAX_BYTES = 256 << 10;

  /** A name and its one or more values. */
  record Setting(String name, List<String> values, String place) {}

  /** The settings at the top of the file, or those of one listing. */
  record Section(Map<String, Setting> settings, String place) {}

  private final Path file;
  private final List<Section> listings = new ArrayList<>();
  private final Section top;

  JobYaml(Path file) {
    this.file = file;
    this.top = section(parse(), true);
    if (listings.isEmpty()) {
      throw mistake(top.place(), "there is no \"listings:\" with at least one listing under it");
    }
  }

  static PrepageException mistake(String place, String what) {
    return PrepageException.usage(place + ": " + Failures.withoutPasswords(what));
  }

  /** Gives a step's complaint about usage this place. */
  static <T> T at(String place, Supplier<T> step) {
    try {
      return step.get();
    } catch (PrepageException e) {
      throw e.kind() == PrepageException.Kind.USAGE ? mistake(place, e.getMessage()) : e;
    }
  }

  Section top() {
    return top;
  }

  List<Section> listings() {
    return listings;
  }

  private Node parse() {
    try {
      Node root = new Yaml().compose(new StringReader(content()));
      if (root == null) {
        throw mistake(file + ":1", "the job file is empty");
      }
      return root;
    } catch (MarkedYAMLException e) {
      // The exception's own message quotes the line, which may hold a password.
      String context = e.getContextMark() == null ? "" : context(e);
      String hint = e.getProblem().contains("cannot start any token") ? quotingHint(e) : "";
      throw mistake(
          file + ":" + (e.getProblemMark().getLine() + 1),
          "not valid YAML: " + (hint.isEmpty() ? e.getProblem() + context : hint));
    } catch (YAMLException | NumberFormatException e) {
      throw mistake(file.toString(), "not valid YAML: " + e.getMessage());
    }
  }

  private static String context(MarkedYAMLException e) {
    return ", " + e.getContext() + " from line " + (e.getContextMark().getLine() + 1);
  }

  private static String quotingHint(MarkedYAMLException e) {
    return e.getProblem().contains("(TAB)'")
        ? "indent with spaces, not tabs"
        : "put quotes around a value that starts with a sign such as @";
  }

  private String content() {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw mistake(file.toString(), "a job file may have " + (MAX_BYTES >> 10) + " KiB at most");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("{") || text.startsWith("\ufeff{") ? jsonAsYaml(text) : text;
    } catch (CharacterCodingException e) {
      throw mistake(file.toString(), "the job file is not UTF-8");
    } catch (NoSuchFileException e) {
      throw mistake(file.toString(), "no such job file");
    } catch (IOException e) {
      throw mistake(file.toString(), "cannot read the job file: " + IoFailures.reason(e));
    }
  }

  /** YAML 1.1 reads all JSON but tabs between tokens and an escaped slash. */
  private static String jsonAsYaml(String json) {
    return json.replace('\t', ' ').replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2");
  }

  private Section section(Node node, boolean isTop) {
    if (!(node instanceof MappingNode mapping)) {
      throw mistake(place(node), "expected options, each written as \"name: value\"");
    }
    var settings = new LinkedHashMap<String, Setting>();
    for (NodeTuple pair : mapping.getValue()) {
      String place = place(pair.getKeyNode());
      String name = text(pair.getKeyNode(), place, "an option's name");
      boolean isListings = isTop && name.equals("listings");
      if (isListings ? !listings.isEmpty() : settings.containsKey(name)) {
        throw mistake(place, "\"" + name + "\" is given twice; put several values in a [list]");
      }
      if (isListings) {
        addListings(pair.getValueNode(), place);
      } else {
        settings.put(name, new Setting(name, values(pair.getValueNode(), place, name), place));
      }
    }
    return new Section(settings, place(node));
  }

  private void addListings(Node node, String place) {
    if (!(node instanceof SequenceNode sequence)) {
      throw mistake(place, "\"listings\" is a list: start each listing with \"- name: NAME\"");
    }
    sequence.getValue().forEach(listing -> listings.add(section(listing, false)));
  }

  private static List<String> values(Node node, String place, String name) {
    List<Node> values = node instanceof SequenceNode list ? list.getValue() : List.of(node);
    return values.stream().map(value -> text(value, place, "\"" + name + "\"")).toList();
  }

  private static String text(Node node, String place, String what) {
    if (!(node instanceof ScalarNode scalar)) {
      throw mistake(place, what + " must be plain text; put quotes around it");
    }
    if (scalar.getTag().equals(Tag.NULL)) {
      throw mistake(place, what + " has no value");
    }
    return scalar.getValue();
  }

  private String place(Node node) {
    return file + ":" + (node.getStartMark().getLine() + 1);
  }
}
