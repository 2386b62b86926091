package dev.prepage.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.Stores;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgreSqlSourceTest extends SqlSourceContract {
  @AutoClose private static final SqlServer SERVER = SqlServer.postgresql();

  @Override
  SqlServer server() {
    return SERVER;
  }

  @Override
  String numbers(int count) {
    return "generate_series(1, " + count + ") AS seq";
  }

  @Override
  String sleep() {
    return "SELECT pg_sleep(60)";
  }

  @Override
  String sessionsRunning(String text) {
    return "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND query LIKE '%"
        + text
        + "%'";
  }

  @Override
  String kill(String session) {
    return "SELECT pg_terminate_backend(" + session + ")";
  }

  /** The tests' zone, Pacific/Chatham, has no 03:00 on 2021-09-26. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          9007199254740993::bigint                        | 9007199254740993
          12345678901234567890.123456789000::numeric      | 12345678901234567890.123456789000
          0.0000001::numeric                              | 0.0000001
          'NaN'::numeric                                  | "NaN"
          0.1::float8                                     | 0.1
          0.1::float4                                     | 0.1
          '-Infinity'::float8                             | "-Infinity"
          true                                            | true
          false                                           | false
          B'1'::bit(1)                                    | true
          B'101'::bit(3)                                  | "101"
          NULL::integer                                   | null
          NULL::timestamptz                               | null
          '007'::text                                     | "007"
          E'a"b\\nc'                                      | "a\\"b\\nc"
          '2021-09-26 03:00:00.123456'::timestamp         | "2021-09-26T03:00:00.123456"
          '2021-03-01 12:00:00.000001+02'::timestamptz    | "2021-03-01T10:00:00.000001Z"
          '1500-03-01 12:00:00+00'::timestamptz           | "1500-03-01T12:00:00Z"
          'infinity'::timestamptz                         | "infinity"
          '2021-03-01 23:30:00+00'::timestamptz::date     | "2021-03-01"
          '23:59:59.5'::time                              | "23:59:59.5"
          '\\x00ff'::bytea                                | "AP8="
          '{"a":[1.10,null]}'::json                       | {"a":[1.10,null]}
          '"x"'::jsonb                                    | "x"
          ARRAY['a,b', NULL, 'NULL', '"']                 | ["a,b",null,"NULL","\\""]
          '{}'::text[]                                    | []
          '{{1,2},{3,4}}'::int[]                          | [[1,2],[3,4]]
          ARRAY[1.50, 2]                                  | [1.50,2]
          ARRAY['{"a":1}'::json]                          | [{"a":1}]
          ARRAY['2021-03-01 12:00+02'::timestamptz]       | ["2021-03-01T10:00:00Z"]
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid    | "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
          """)
  void aValueStaysExact(String sql, String json) {
    assertThat(rows("SELECT " + sql + " AS v")).containsExactly("{\"v\":" + json + "}");
  }

  @Test
  void aWrongOrMissingPasswordIsExplainedAndNotShown() {
    for (String url : new String[] {SERVER.url(), SERVER.url() + "&password=swordfish"}) {
      Source source = Stores.source(StoreRequest.of(url).with("query", "SELECT 1"));

      assertThatThrownBy(() -> CollectingSink.readAll(source))
          .hasMessageContaining("PREPAGE_SOURCE_PASSWORD")
          .hasMessageNotContaining("swordfish");
    }
  }
}
