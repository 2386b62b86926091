package dev.prepage.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.Secret;
import dev.prepage.store.source.StoreRequest;
import java.io.Serializable;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL with its passwords taken out. They reach the driver as properties, so neither a
 * driver's message nor a serialized job can show them.
 */
record JdbcAddress(String url, @Nullable String user, Map<String, Secret> secrets)
    implements Serializable {

  private static final String PASSWORD = "password";

  /** As in {@code //user:password@host}, unless the {@code @} stands in a parameter's value. */
  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(jdbc:[\\w:-]+://)(?![^@]*[?;]\\w+=)([^:@]*)(?::(.*?))?@(?=[\\w.,:\\[\\]-]+(?:[/?;]|$))");

  private static final Pattern ORACLE_CREDENTIALS =
      Pattern.compile("(jdbc:oracle:\\w+:)([^/@]+)/(.*)(?=@)");
  private static final String SECRET_NAME =
      "(?i)([\\w.]*(?:password|pwd|secret|token|passphrase))=";
  private static final Pattern SECRET_IN_QUERY =
      Pattern.compile("(?<=[?&])" + SECRET_NAME + "([^&]*)&?");
  private static final Pattern SECRET_AFTER_SEMICOLON =
      Pattern.compile(";" + SECRET_NAME + "(?:\\{((?:[^}]|}})*+)}|([^;]*))");

  static JdbcAddress parse(String text) {
    String url = text.strip();
    String user = null;
    var secrets = new HashMap<String, Secret>(Map.of(PASSWORD, secret(null)));
    for (Pattern form : new Pattern[] {CREDENTIALS, ORACLE_CREDENTIALS}) {
      Matcher credentials = form.matcher(url);
      if (credentials.lookingAt()) {
        user = credentials.group(2).isEmpty() ? null : decoded(credentials.group(2));
        String password = credentials.group(3);
        secrets.put(
            PASSWORD, secret(password == null ? null : decoded(password.replace("+", "%2B"))));
        url = credentials.group(1) + url.substring(credentials.end());
      }
    }
    for (Matcher found = SECRET_IN_QUERY.matcher(url); found.find(); ) {
      secrets.put(property(found.group(1)), secret(decoded(found.group(2))));
    }
    url = SECRET_IN_QUERY.matcher(url).replaceAll("").replaceFirst("[?&]$", "");
    for (Matcher found = SECRET_AFTER_SEMICOLON.matcher(url); found.find(); ) {
      String braced = found.group(2);
      secrets.put(
          property(found.group(1)),
          secret(braced == null ? found.group(3) : braced.replace("}}", "}")));
    }
    return new JdbcAddress(
        SECRET_AFTER_SEMICOLON.matcher(url).replaceAll(""), user, Map.copyOf(secrets));
  }

  SqlDialect dialect() {
    return SqlDialect.of(url);
  }

  void checkDriver() {
    try {
      DriverManager.getDriver(url);
    } catch (SQLException e) {
      throw PrepageException.usage(
          "no JDBC driver takes "
              + this
              + ". Write jdbc:postgresql://HOST:PORT/DATABASE or, also for MySQL,"
              + " jdbc:mariadb://HOST:PORT/DATABASE; or put another driver's jar in PREPAGE_CLASSPATH");
    }
  }

  Connection connect() throws SQLException {
    var properties = new Properties();
    properties.putAll(dialect().driverDefaults());
    if (user != null) {
      properties.put("user", user);
    }
    secrets.forEach(
        (name, secret) -> secret.reveal().ifPresent(value -> properties.put(name, value)));
    return DriverManager.getConnection(url, properties);
  }

  /** Names the database in messages, without parameters. */
  @Override
  public String toString() {
    return url.replaceFirst("(?s)[?;].*", "");
  }

  private static String property(String name) {
    return name.toLowerCase(Locale.ROOT).equals(PASSWORD) ? PASSWORD : name;
  }

  private static Secret secret(@Nullable String value) {
    return Secret.of(value, StoreRequest.PASSWORD_VARIABLE);
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage("in a URL's user or password, write % as %25");
    }
  }
}
