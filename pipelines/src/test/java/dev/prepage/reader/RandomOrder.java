package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One to four sort fields, and how they compare, worked out with none of the product. */
final class RandomOrder {
  private static final Comparator<String> UTF8 =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);
  private static final Pattern TOKEN = Pattern.compile("\\d+|.");
  private static final List<String> PIECES =
      List.of("a", "A", "é", "E", "ñ", "z", "Ж", "ж", "東", " ", ".", "_", "0", "09", "9", "21");

  /** A null is left out of the JSON, or written as null. */
  record Post(String id, Boolean pinned, Instant at, BigDecimal score, String title, String json) {
    static Post random(Random random) {
      String id = "p" + random.nextInt(250);
      Boolean pinned = random.nextInt(3) == 0 ? null : random.nextBoolean();
      Instant at =
          sometimes(random, Instant.ofEpochSecond(random.nextInt(-2, 3), random.nextInt(2)));
      BigDecimal score =
          sometimes(random, BigDecimal.valueOf(random.nextInt(-12, 13), random.nextInt(2)));
      String title =
          sometimes(
              random,
              random
                  .ints(random.nextInt(1, 4), 0, PIECES.size())
                  .mapToObj(PIECES::get)
                  .collect(joining("", "", "x")));
      ObjectNode json = Published.JSON.createObjectNode().put("id", id).put("score", score);
      Optional.ofNullable(pinned).ifPresent(value -> json.put("pinned", value));
      Optional.ofNullable(at).ifPresent(value -> json.put("at", value.toString()));
      return new Post(id, pinned, at, score, title, json.put("title", title).toString());
    }

    private static <T> T sometimes(Random random, T value) {
      return random.nextInt(8) == 0 ? null : value;
    }
  }

  private record Field(String option, Function<Post, ?> value, Comparator<Post> comparator) {}

  private final List<Field> fields;

  RandomOrder(Random random) {
    boolean pinnedFirst = random.nextBoolean();
    List<Field> all =
        new ArrayList<>(
            List.of(
                new Field(
                    pinnedFirst ? "pinned?" : "pinned?:asc",
                    Post::pinned,
                    pinnedFirst
                        ? Comparator.comparing(post -> !Boolean.TRUE.equals(post.pinned()))
                        : Comparator.comparing(
                            Post::pinned, Comparator.nullsLast(Boolean::compare))),
                field("at?", Post::at, Instant::compareTo, random),
                field("score", Post::score, BigDecimal::compareTo, random),
                field("title:natural", Post::title, RandomOrder::naturally, random),
                field("title:text", Post::title, UTF8, random)));
    Collections.shuffle(all, random);
    fields = all.subList(0, random.nextInt(1, 5));
  }

  Comparator<Post> comparator() {
    return Stream.concat(
            fields.stream().map(Field::comparator), Stream.of(Comparator.comparing(Post::id, UTF8)))
        .reduce(Comparator::thenComparing)
        .orElseThrow();
  }

  Comparator<Post> byFirst() {
    return fields.get(0).comparator();
  }

  Optional<String> firstValueOf(Post post) {
    return Optional.ofNullable(fields.get(0).value().apply(post)).map(Object::toString);
  }

  /** As {@code --sort} takes it. */
  @Override
  public String toString() {
    return fields.stream().map(Field::option).collect(joining(","));
  }

  private static <T> Field field(
      String name, Function<Post, T> value, Comparator<T> ascending, Random random) {
    boolean up = random.nextBoolean();
    return new Field(
        name + (up ? ":asc" : ":desc"),
        value,
        Comparator.comparing(value, Comparator.nullsLast(up ? ascending : ascending.reversed())));
  }

  private static int naturally(String one, String other) {
    return Arrays.compare(
        tokens(one),
        tokens(other),
        Comparator.comparing(RandomOrder::classOf)
            .thenComparing(
                token ->
                    classOf(token) == 1
                        ? new BigInteger(token)
                        : BigInteger.valueOf(token.codePointAt(0))));
  }

  /** Punctuation, then numbers, then letters. */
  private static int classOf(String token) {
    return Character.isLetter(token.charAt(0)) ? 2 : Character.isDigit(token.charAt(0)) ? 1 : 0;
  }

  private static String[] tokens(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    return TOKEN
        .matcher(plain.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toArray(String[]::new);
  }
}
