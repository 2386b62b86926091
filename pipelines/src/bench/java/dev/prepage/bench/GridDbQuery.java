package dev.prepage.bench;

import com.toshiba.mwcloud.gs.FetchOption;
import com.toshiba.mwcloud.gs.GSException;
import com.toshiba.mwcloud.gs.GridStore;
import com.toshiba.mwcloud.gs.GridStoreFactory;
import com.toshiba.mwcloud.gs.Query;
import com.toshiba.mwcloud.gs.Row;
import com.toshiba.mwcloud.gs.RowSet;
import java.util.Properties;

/** Runs one query with GridDB's client alone, and prints the seconds from login to the last row. */
final class GridDbQuery {
  private GridDbQuery() {}

  /** Takes {@code MEMBERS CLUSTER[/DATABASE] USER CONTAINER TQL PARTIAL EXPECTED_ROWS}. */
  public static void main(String[] args) throws GSException {
    String[] path = args[1].split("/", -1);
    var login = new Properties();
    login.setProperty("notificationMember", args[0]);
    login.setProperty("clusterName", path[0]);
    login.setProperty("database", path.length > 1 ? path[1] : "public");
    login.setProperty("user", args[2]);
    login.setProperty("password", System.getenv("PREPAGE_SOURCE_PASSWORD"));
    long start = System.nanoTime();
    try (GridStore store = GridStoreFactory.getInstance().getGridStore(login)) {
      Query<Row> query = store.getContainer(args[3]).query(args[4]);
      query.setFetchOption(FetchOption.PARTIAL_EXECUTION, Boolean.valueOf(args[5]));
      long count = 0;
      for (RowSet<Row> rows = query.fetch(); rows.hasNext(); count++) {
        rows.next();
      }
      if (count != Long.parseLong(args[6])) {
        throw new AssertionError("read " + count + " rows, not " + args[6]);
      }
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
