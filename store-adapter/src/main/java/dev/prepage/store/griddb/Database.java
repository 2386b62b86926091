package dev.prepage.store.griddb;

import static java.util.stream.Collectors.joining;

import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GridStore;
import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.source.StoreRequest;
import java.io.Serializable;
import java.time.Duration;
import java.util.Properties;

/** A recipe for a connection: {@code griddb://user:password@host:port,host/cluster/database}. */
record Database(StoreUri uri, Duration failover, Connector connector) implements Serializable {
  private static final int DEFAULT_PORT = 10001;
  private static final String TIMEOUT = "timeout";

  // The client's own default is 120 s. A silent server costs 20 to 30 s on top of either.
  private static final Duration DEFAULT_FAILOVER = Duration.ofSeconds(10);

  static Database parse(String text, Connector connector) {
    StoreUri uri = StoreUri.parse(text, DEFAULT_PORT, StoreRequest.PASSWORD_VARIABLE);
    uri.allowOnly(TIMEOUT);
    if (uri.user() == null) {
      // Not quoted: without its '@', a password would be taken for a port or a path.
      throw PrepageException.usage(
          "GridDB needs a user and a password: write griddb://USER:PASSWORD@HOST:PORT/CLUSTER, or"
              + " griddb://USER@HOST:PORT/CLUSTER and set "
              + uri.password().variable());
    }
    if (uri.path().isEmpty() || uri.path().size() > 2 || uri.fragment() != null) {
      throw PrepageException.usage(uri + " must end in /CLUSTER or /CLUSTER/DATABASE");
    }
    Duration failover = uri.parameters().containsKey(TIMEOUT) ? uri.timeout() : DEFAULT_FAILOVER;
    return new Database(uri, failover, connector);
  }

  /** Succeeds even without a server: the client connects at its first real call. */
  GridStore connect() throws GSException {
    var properties = new Properties();
    // A fixed list of members keeps the client from searching by multicast.
    properties.setProperty(
        "notificationMember", uri.hosts().stream().map(Object::toString).collect(joining(",")));
    properties.setProperty("clusterName", cluster());
    if (uri.path().size() > 1) {
      properties.setProperty("database", uri.path().get(1));
    }
    properties.setProperty("user", uri.user());
    properties.setProperty("password", uri.password().reveal().orElseThrow(this::noPassword));
    properties.setProperty("failoverTimeout", String.valueOf(failover.toSeconds()));
    properties.setProperty("applicationName", "prepage");
    return connector.connect(properties);
  }

  String cluster() {
    return uri.path().get(0);
  }

  private PrepageException noPassword() {
    return PrepageException.usage(
        "%s needs a password: set %s where the build runs, on a cluster's workers too"
            .formatted(uri, uri.password().variable()));
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
