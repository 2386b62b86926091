package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.order.SortKind;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          f=1                  | 1.0                         | true
          f=1                  | '1e0'                       | true
          f>9                  | '10'                      | true
          f >= 10              | 10                          | true
          f<9007199254740993   | 9007199254740992            | true
          f<5                  | 'n/a'                       | false
          f!=5                 | 'n/a'                       | true
          f<=2021-03-04        | '2021-03-04T01:00:00+01:00' | true
          f<2021-03-04         | '2021-03-04T01:00:00+01:00' | false
          f<now                | {'$date':0}                 | true
          f>now                | 'infinity'                  | true
          f=now                | 'now'                       | true
          f>b                  | 'c'                         | true
          f=a=b<c              | 'a=b<c'                     | true
          f=é                  | '\\u00e9'                   | true
          f=                   | ''                          | true
          f=true               | true                        | true
          f=null               | null                        | true
          f!=null              | null                        | false
          f<z                  | null                        | false
          f<now                | 'never'                     | false
          f=5                  | '1,234'                     | false
          f=2021               | ['March 2021','2021']       | true
          f=2021-03            | ['2021','2021-03']          | true
          f<b                  | 'a1'                        | true
          f=b                  | ['a','b']                   | true
          f!=b                 | ['a','b']                   | false
          f=b                  | {'a':'b'}                   | false
          f != "draft"         | 'draft'                     | false
          f!='draft'           | 'draft'                     | false
          f!= draft            | 'draft'                     | false
          f=" a && \\u00e9"    | ' a && é'                   | true
          f="007"              | 7                           | false
          f="007"              | '007'                       | true
          f="7"                | 7                           | true
          f>"9"                | 10                          | false
          f="null"             | null                        | false
          f>="2021-03"         | '2021-03-04T05:06:07Z'      | true
          f=/a?b=1&c=2         | '/a?b=1&c=2'                | true
          f=Tom & Jerry, or 2  | 'Tom & Jerry, or 2'         | true
          f!=Paris, Texas      | 'Paris, Texas'              | false
          f=now-playing        | 'now-playing'               | true
          f!=true              | 'TRUE'                      | false
          f=False              | 'f'                         | true
          f=t                  | true                        | false
          f>=now-7d            | '2023-12-25T00:00:00Z'      | true
          f>now - 1w           | '2023-12-25T00:00:00Z'      | false
          f<now+1h30m          | '2024-01-01T01:29:59Z'      | true
          absent?=1            | 1                           | false
          absent?<1            | 1                           | false
          absent?!=1           | 1                           | true
          """)
  void comparesAsTheOperandSays(String condition, String value, boolean holds) throws Exception {
    Shaping shaping = new Shaping(sortedBy("s?").where(condition));

    assertThat(shaping.shape("{'f':" + value + "}").standing())
        .isEqualTo(holds ? Standing.LISTED : Standing.FILTERED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          f<=now        | '4. März 2021' | --time-format
          f>5           | '1,234'        | not a plain number
          f>=2021-13-01 | '2021-03-04'   | compared with "2021-13-01", which is not
          f<yesterday   | {'$date':0}    | compared with "yesterday", which is not
          f>5k          | 7              | compared with "5k", which is not
          f>"2021-03"   | 'Mar 4 2020'   | leave the quotes out
          f>="now-7d"   | '2021-03-04'   | leave the quotes out
          f>=2021       | '2021-03-04'   | write a date
          f=2021-03-04  | 1614816000     | epoch-s
          f!=2021-03-04 | '1614816000'   | epoch-s
          f=2021-03-04  | '03/04/2021'   | several ways
          f!=1614816000 | '2021-03-04'   | compared with a number
          """)
  void whatCannotBeComparedIsUnreadable(String condition, String value, String cause) {
    Shaping shaping = new Shaping(sortedBy("s?").where(condition));

    assertThatThrownBy(() -> shaping.shape("{'f':" + value + "}"))
        .isInstanceOf(BadEntryException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "draft!==true",
        "a==1",
        "n=>5",
        "n=<5",
        "a<>b",
        "a=~x",
        "a!=x && b=y",
        "a=x || y",
        "a!=x and b=y",
        "a!=x,b>1",
        "a!=x&b!=y",
        "a != x b? = y",
        "a!=\"x\" && b=\"y\"",
        "a!='x' AND b='y'",
        "a!=\"x",
        "a!=\"x\\y\"",
        "a!=“x”",
        "a!=\\\"x\\\"",
        "a!=x,y",
        "a!=x|y",
        "a!=(x, y)",
        "a!=x OR y",
        "at>now-7days",
        "at>now-1y",
        "at>now-"
      })
  void anotherLanguagesSyntaxIsAUsageError(String condition) {
    assertThatThrownBy(() -> sortedBy("s").where(condition))
        .isInstanceOfSatisfying(
            PrepageException.class,
            e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE));
  }

  @Test
  void aTimeThatCannotBeReadIsNotSilentlyFilteredOut() throws Exception {
    Shaping shaping = new Shaping(sortedBy("s?").where("f<now").where("kind=post"));

    assertThatThrownBy(() -> shaping.shape("{'kind':'post','f':1614834367}"))
        .hasMessageContaining("--time-format epoch-s");
    assertThatThrownBy(() -> shaping.shape("{'kind':'post','f':'03/04/2021'}"))
        .hasMessageContaining("several ways");
    assertThat(shaping.shape("{'kind':'note','f':1614834367}").standing())
        .isEqualTo(Standing.FILTERED);
    assertThatThrownBy(
            () -> new Shaping(sortedBy("s?").where("f>2020")).shape("{'f':'2021-03-04'}"))
        .hasMessageContaining("compared with a number");
    assertThat(
            new Shaping(sortedBy("s?").where("f<now").timeFormat("epoch-s"))
                .shape("{'f':1614834367}")
                .standing())
        .isEqualTo(Standing.LISTED);
  }

  @Test
  void aFilteredEntryKeepsItsKeyAndItsSortValueIsIgnored() throws Exception {
    Shaping shaping = new Shaping(sortedBy("s?").key("id").where("ok=true"));

    assertThat(Shaping.parts(shaping.shape("{'id':7,'ok':false,'s':{'a':1}}").key()))
        .containsExactly("7");
    assertThat(shaping.verdictOn("{'id':1,'ok':false,'s':'text'}", "{'id':2,'ok':true,'s':5}"))
        .isEqualTo(SortKind.NUMBER);
  }

  @Test
  void anyConditionOnAnyValueGivesAnAnswerOrAClearError() {
    List<String> pieces =
        List.of(
            "f",
            "f",
            "=",
            "<",
            ">",
            "!",
            "?",
            " ",
            ".",
            "/",
            "~",
            "now",
            "1",
            "e9",
            "-",
            "03/04/2021",
            "2021-03",
            "@key",
            "é",
            "\"",
            "\\",
            "%s");
    List<String> values =
        List.of(
            "1",
            "'x'",
            "null",
            "[1,[2],{}]",
            "{'S':{'S':{'S':1}}}",
            "'2021-03-04'",
            "'\\udc00'",
            "{'$date':1e99}",
            "{'seconds':'','nanos':[]}");
    Random random = new Random(1);
    int answers = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder condition = new StringBuilder(round % 2 == 0 ? "f" : "");
      random
          .ints(random.nextInt(5), 0, pieces.size())
          .forEach(i -> condition.append(pieces.get(i)));
      try {
        Shaping shaping = new Shaping(sortedBy("s?").where(condition.toString()));
        assertThat(
                shaping.shape("{'f':" + values.get(random.nextInt(values.size())) + "}").standing())
            .isNotEqualTo(Standing.UNGROUPED);
        answers++;
      } catch (PrepageException e) {
        assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE);
      } catch (BadEntryException e) {
        assertThat(e).hasMessageStartingWith("the --where field");
      }
    }
    assertThat(answers).isGreaterThan(2_000);
  }
}
