package dev.prepage.store.riak;

import static dev.prepage.store.riak.RiakBuckets.posts;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.TlsFiles;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RiakSecurityTest {
  @AutoClose private static final FakeRiak RIAK = FakeRiak.leveled();
  private static TlsFiles files;

  @BeforeAll
  static void turnSecurityOn(@TempDir Path folder) throws Exception {
    files = TlsFiles.create(folder);
    RiakBuckets.fill(RIAK, "k", 3, 0);
    RIAK.turnSecurityOn(files, "builder", "s3cret");
  }

  @Test
  void readsOverTlsAndSendsNoPasswordToWorkers() throws Exception {
    String uri = trusted("builder:s3cret@" + RIAK.host());
    var serialized = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(serialized)) {
      out.writeObject(RiakSource.open(posts(uri)).scan().partitions().get(0));
    }

    assertThat(RiakBuckets.read(uri).values()).containsExactly("0", "1", "2");
    assertThat(serialized.toString(ISO_8859_1)).contains("builder").doesNotContain("s3cret");
  }

  @Test
  void eachMistakeInLoggingInIsExplained() throws Exception {
    String login = "builder:s3cret@" + RIAK.host();

    assertFails(RIAK.uri(), "security is on");
    assertFails(trusted("builder:s3cret2@" + RIAK.host()), "was not accepted");
    assertFails(trusted(":s3cret@" + RIAK.host()), "needs a user and a password");
    assertFails("riak://" + login, "certificate that is not trusted");
    assertFails(trusted(login.replace("127.0.0.1", "localhost")), "is for another name");
    assertFails("riak://" + login + "?cacert=" + files.key(), "file of PEM certificates");
    try (FakeRiak open = FakeRiak.leveled()) {
      assertFails(trusted("builder:s3cret@" + open.host()), "no password was sent");
    }
  }

  private static String trusted(String authority) {
    return "riak://" + authority + "?cacert=" + files.ca();
  }

  private static void assertFails(String uri, String cause) {
    assertThatThrownBy(() -> RiakBuckets.read(uri))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret");
  }
}
