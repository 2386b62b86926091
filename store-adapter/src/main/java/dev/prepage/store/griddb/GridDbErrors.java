package dev.prepage.store.griddb;

import static dev.prepage.model.json.JsonText.excerpt;

import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GSTimeoutException;
import dev.prepage.model.PrepageException;

/** Says in a user's terms what GridDB's error codes mean. */
final class GridDbErrors {
  static final int OUT_OF_WORK_MEMORY = 1043;
  static final int EMPTY_NAME = 145006;
  static final int MALFORMED_NAME = 145007;

  private static final int LOGIN_REFUSED = 10005;
  private static final int CONTAINER_NOT_FOUND = 10016;
  private static final int SCHEMA_CHANGED = 10017;
  private static final int WRONG_CLUSTER = 10053;
  private static final int WRONG_PROTOCOL = 10054;
  private static final int CONTAINER_DROPPED = 60157;

  private GridDbErrors() {}

  static PrepageException explain(Database database, String container, GSException failure) {
    String cause =
        switch (failure.getErrorCode()) {
          case LOGIN_REFUSED ->
              "the login was refused: check the user, the password and the database";
          case WRONG_CLUSTER ->
              "the cluster is not named "
                  + excerpt(database.cluster())
                  + ": give the clusterName of its gs_cluster.json, in the same case";
          case WRONG_PROTOCOL ->
              "the server refused this client's protocol: give its transaction port (usually 10001), not its SQL port";
          case CONTAINER_NOT_FOUND, CONTAINER_DROPPED -> during(container, "was dropped");
          case SCHEMA_CHANGED -> during(container, "had its columns changed");
          default ->
              failure instanceof GSTimeoutException
                  ? "no answer (error "
                      + failure.getErrorCode()
                      + "): check the host and port, and that the cluster is running"
                  : "cannot read container " + excerpt(container) + ": " + failure.getMessage();
        };
    return PrepageException.failed(database + ": " + cause, failure);
  }

  static PrepageException missing(Database database, String container) {
    return PrepageException.failed(
        database
            + ": there is no container "
            + excerpt(container)
            + ": check --bucket and the database (an SQL view cannot be read)");
  }

  static PrepageException replaced(Database database, String container) {
    return PrepageException.failed(database + ": " + during(container, "was dropped"));
  }

  private static String during(String container, String event) {
    return "container "
        + excerpt(container)
        + " "
        + event
        + " during the read: build again once it is in place";
  }
}
