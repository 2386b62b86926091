package dev.prepage.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.Stores;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.StoreRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbSourceTest extends SqlSourceContract {
  @AutoClose private static final SqlServer SERVER = SqlServer.mariadb();

  @Override
  SqlServer server() {
    return SERVER;
  }

  @Override
  String numbers(int count) {
    return "seq_1_to_" + count;
  }

  @Override
  String sleep() {
    return "SELECT sleep(60)";
  }

  @Override
  String sessionsRunning(String text) {
    return "SELECT id FROM information_schema.processlist WHERE id <> connection_id() AND info LIKE '%"
        + text
        + "%'";
  }

  @Override
  String kill(String session) {
    return "KILL " + session;
  }

  @Test
  void aUrlCanInsistOnTls() {
    var request = StoreRequest.of(SERVER.url() + "&sslMode=verify-full").with("query", "SELECT 1");

    assertThatThrownBy(() -> CollectingSink.readAll(Stores.source(request)))
        .hasMessageContaining("ssl not enabled");
  }

  /** The server's zone is +05:30. The tests' own, Pacific/Chatham, has no 03:00 on 2021-09-26. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BIGINT UNSIGNED  | 18446744073709551615           | 18446744073709551615
          INT(5) ZEROFILL  | 42                             | 42
          DECIMAL(40,12)   | 12345678901234567890.123456789 | 12345678901234567890.123456789000
          DOUBLE           | 0.1                            | 0.1
          BOOLEAN          | true                           | true
          BOOLEAN          | false                          | false
          TINYINT(1)       | 5                              | 5
          BIT(1)           | 1                              | true
          INT              | NULL                           | null
          YEAR             | 2021                           | 2021
          VARCHAR(9)       | '007'                          | "007"
          DATETIME(6)      | '2021-09-26 03:00:00.123456'   | "2021-09-26T03:00:00.123456"
          DATETIME         | '1500-03-01 12:00:00'          | "1500-03-01T12:00:00"
          DATETIME         | '0000-00-00 00:00:00'          | null
          DATE             | '0000-00-00'                   | null
          DATE             | '2021-09-26'                   | "2021-09-26"
          TIME             | '100:00:01'                    | "100:00:01"
          TIMESTAMP(3)     | '2021-03-01 15:30:00.250'      | "2021-03-01T10:00:00.250Z"
          BLOB             | x'00ff'                        | "AP8="
          JSON             | '{"a":[1.10,null]}'            | {"a":[1.10,null]}
          ENUM('a','b')    | 'b'                            | "b"
          """)
  void aValueStaysExact(String type, String value, String json) {
    SERVER.execute(
        "SET time_zone = '+05:30'",
        "CREATE OR REPLACE TABLE one (v " + type + ") ENGINE = MyISAM",
        "INSERT INTO one VALUES (" + value + ")");

    assertThat(rows("SELECT v FROM one")).containsExactly("{\"v\":" + json + "}");
  }
}
