package dev.prepage.store.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcAddressTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://h/d?password=hunter2              | jdbc:postgresql://h/d          | hunter2
          jdbc:postgresql://h/d?Password=hunter%262&user=a@b  | jdbc:postgresql://h/d?user=a@b | hunter&2
          jdbc:postgresql://h:5/d?user=a@b&password=hunter@2  | jdbc:postgresql://h:5/d?user=a@b | hunter@2
          jdbc:postgresql://h/d?sslpassword=hunter3&password=hunter2&a=1 | jdbc:postgresql://h/d?a=1 | hunter2
          jdbc:postgresql://u:hunter+2@h:5/d                  | jdbc:postgresql://h:5/d        | hunter+2
          jdbc:mariadb://u:hunter/2@x@h/d?a=1                 | jdbc:mariadb://h/d?a=1         | hunter/2@x
          jdbc:mariadb://u:hunter2@h/d?a=b@c                  | jdbc:mariadb://h/d?a=b@c       | hunter2
          jdbc:sqlserver://h;password={hunter;}}2};user=u     | jdbc:sqlserver://h;user=u      | hunter;}2
          jdbc:h2:mem:d;PASSWORD=hunter2                      | jdbc:h2:mem:d                  | hunter2
          jdbc:oracle:thin:u/hunter2@//h:1521/d               | jdbc:oracle:thin:@//h:1521/d   | hunter2
          """)
  void passwordsLeaveTheUrl(String given, String url, String password) throws IOException {
    JdbcAddress address = JdbcAddress.parse(given);
    var serialized = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(serialized)) {
      out.writeObject(address);
    }

    assertThat(address.url()).isEqualTo(url);
    assertThat(address.secrets().get("password").reveal()).contains(password);
    assertThat(serialized.toString(ISO_8859_1)).doesNotContain("hunter");
  }

  @Test
  void aMissingDriverIsExplained() {
    assertThatThrownBy(JdbcAddress.parse("jdbc:mysql://h/d?password=hunter2")::checkDriver)
        .hasMessageContainingAll("jdbc:mysql://h/d.", "jdbc:mariadb:", "PREPAGE_CLASSPATH");
  }
}
