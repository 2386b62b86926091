package dev.prepage.store.redis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A private CA and a certificate from it for 127.0.0.1, made with {@code openssl}. */
public record TlsFiles(Path ca, Path certificate, Path key) {
  public static TlsFiles create(Path folder) throws IOException, InterruptedException {
    return create(folder, "IP:127.0.0.1");
  }

  /** With a certificate for another subject, such as {@code DNS:localhost}. */
  static TlsFiles create(Path folder, String subject) throws IOException, InterruptedException {
    issue(folder, "ca", "-subj /CN=test-ca");
    issue(
        folder,
        "node",
        "-subj /CN=test-node -CA ca.pem -CAkey ca.key -addext subjectAltName="
            + subject
            + " -addext basicConstraints=CA:FALSE");
    return new TlsFiles(
        folder.resolve("ca.pem"), folder.resolve("node.pem"), folder.resolve("node.key"));
  }

  /** Lines of redis.conf that open a TLS port beside the plain one. */
  public String[] config(int port, String... more) {
    var lines = new ArrayList<>(List.of("tls-port " + port, "tls-auth-clients no"));
    lines.add("tls-ca-cert-file \"" + ca + "\"");
    lines.add("tls-cert-file \"" + certificate + "\"");
    lines.add("tls-key-file \"" + key + "\"");
    lines.addAll(List.of(more));
    return lines.toArray(String[]::new);
  }

  public String uri(int port) {
    return "rediss://127.0.0.1:" + port + "?cacert=" + ca;
  }

  private static void issue(Path folder, String name, String options)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("empty.cnf"), "");
    String command =
        "openssl req -config empty.cnf -x509 -days 2 -nodes -newkey ec"
            + " -pkeyopt ec_paramgen_curve:prime256v1"
            + (" -keyout " + name + ".key -out " + name + ".pem " + options)
            + (name.equals("ca") ? " -addext basicConstraints=CA:TRUE" : "");
    Path log = folder.resolve("openssl.log");
    Process openssl =
        new ProcessBuilder(command.split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (openssl.waitFor() != 0) {
      throw new IOException(Files.readString(log));
    }
  }
}
