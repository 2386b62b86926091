package dev.prepage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Holds the public API to its list. To add a type, add its name to the list; to accept a change,
 * copy {@code target/public-api.txt} over the list.
 */
class PublicApiTest {
  private static final Path LIST = Path.of("..", "docs", "public-api.txt");
  private static final Pattern QUALIFIED_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");
  private static final Pattern FOREIGN_BUT_FAMILIAR =
      Pattern.compile(
          "(java|com\\.fasterxml\\.jackson|org\\.apache\\.beam|org\\.springframework|io\\.lettuce\\.core\\.(cluster\\.)?api)\\..*");
  private static final Set<String> OF_EVERY_TYPE =
      Set.of("equals", "hashCode", "toString", "values", "valueOf");

  private static List<Class<?>> types;

  @BeforeAll
  static void readTheList() throws IOException, ClassNotFoundException {
    types = new ArrayList<>();
    for (String line : Files.readAllLines(LIST)) {
      if (line.startsWith("dev.prepage.")) {
        types.add(
            Class.forName(line.split(" ", -1)[0], false, PublicApiTest.class.getClassLoader()));
      }
    }
  }

  @Test
  void isAsListed() throws IOException {
    String actual = types.stream().map(PublicApiTest::listed).sorted().collect(joining("\n"));
    Files.writeString(Path.of("target", "public-api.txt"), actual);

    assertThat(LIST).hasContent(actual);
  }

  @Test
  void showsNothingInternal() {
    List<String> names = types.stream().map(Class::getName).toList();
    Stream<String> leaks =
        types.stream()
            .flatMap(
                type ->
                    namesIn(parents(type) + " " + signatures(type).collect(joining(" ")))
                        .filter(name -> !names.contains(name))
                        .filter(name -> !FOREIGN_BUT_FAMILIAR.matcher(name).matches())
                        .map(name -> type.getSimpleName() + " shows " + name));

    assertThat(leaks.distinct()).isEmpty();
  }

  @Test
  void hasEveryTypeThatTheManualImports() throws IOException {
    try (Stream<Path> docs = Files.list(LIST.getParent())) {
      for (Path page : docs.filter(file -> file.toString().endsWith(".md")).toList()) {
        assertThat(ManualPage.read(page).matches("import (dev\\.prepage[\\w.]+);"))
            .as("%s", page)
            .isSubsetOf(types.stream().map(Class::getCanonicalName).toList());
      }
    }
  }

  private static Stream<String> namesIn(String signatures) {
    return QUALIFIED_NAME.matcher(signatures).results().map(MatchResult::group);
  }

  private static String listed(Class<?> type) {
    String members =
        signatures(type).map(line -> "  " + brief(line) + "\n").sorted().collect(joining());
    return type.getName() + brief(parents(type)) + "\n" + members;
  }

  private static String brief(String signature) {
    return signature.replaceAll("(?:[a-z]\\w*\\.)+(?=[A-Z])", "").replace('$', '.');
  }

  private static String parents(Class<?> type) {
    Stream<Type> superclass =
        Stream.ofNullable(type.isEnum() || type.isRecord() ? null : type.getGenericSuperclass());
    String names =
        names(
            Stream.concat(superclass, Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !Objects.equals(parent, Object.class)));
    return names.isEmpty() ? "" : " is a " + names;
  }

  private static Stream<String> signatures(Class<?> type) {
    return Stream.of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .<Member>flatMap(Stream::of)
        .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        .filter(member -> !member.isSynthetic() && !OF_EVERY_TYPE.contains(member.getName()))
        .map(PublicApiTest::signature);
  }

  private static String signature(Member member) {
    if (member instanceof Constructor<?> constructor) {
      return "new(" + names(Stream.of(constructor.getGenericParameterTypes())) + ")";
    }
    String name = (Modifier.isStatic(member.getModifiers()) ? "static " : "") + member.getName();
    if (member instanceof Method method) {
      String parameters = names(Stream.of(method.getGenericParameterTypes()));
      return (method.isDefault() ? "default " : "")
          + name
          + "("
          + parameters
          + "): "
          + method.getGenericReturnType().getTypeName();
    }
    return name + ": " + ((Field) member).getGenericType().getTypeName();
  }

  private static String names(Stream<Type> types) {
    return types.map(Type::getTypeName).collect(joining(", "));
  }
}
