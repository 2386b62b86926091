package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.store.pages.StagedBuild.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.redis.StandIns;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Services and proxies that answer less than Redis does, or in other words. */
class RestrictedServersTest extends OneServer {
  @Test
  void pagesThatCannotBeWrittenTogetherAreWrittenOneByOne() {
    try (FaultProxy service = StandIns.oneSlotFor(server, "MSET", 2)) {
      String generation = plain(service.uri(), 3000).publish(1);

      assertThat(current()).isEqualTo(generation);
      assertThat(keysOf(generation)).hasSize(3005);
    }
  }

  @Test
  void withoutHelloAndInfoABuildWarnsAndGoesOn() {
    try (RedisServer proxy =
            RedisServer.start("rename-command HELLO \"\"", "rename-command INFO \"\"");
        StagedBuild build = plain(proxy.uri(), 3)) {
      build.store.checkRoom(List.of(build.meta));

      assertThat(build.record().write().publication.verify()).get().asString().contains("INFO");
    }
  }

  @Test
  void aBuilderWhoseAclLacksInfoIsToldSo() {
    server.call("ACL", "SETUSER", "ann", "on", ">pw", "~*", "+@all", "-info");

    assertFails(FAILED, () -> plain(uri.replace("//", "//ann:pw@"), 3).publish(1))
        .contains("info", "ACL");
  }

  @Test
  void theRoomThatTheUserStatesCounts() {
    redis().configSet("maxmemory", "5mb");
    try (StagedBuild build = plain(uri, 50_000);
        PageStore ample = PageStore.open(PageStoreAddress.of(uri + "?room=1GB", "prepage"));
        PageStore tight = PageStore.open(PageStoreAddress.of(uri + "?room=20mb", "prepage"))) {
      ample.checkRoom(List.of(build.meta));
      assertFails(REFUSED, () -> store.checkRoom(List.of(build.meta))).contains("room=");
      assertFails(REFUSED, () -> tight.checkRoom(List.of(build.meta))).contains("room of 20.0 MB");
    }
  }

  @Test
  void aLimitOnTheDataCountsBeforeThatOfItsCache() {
    redis().configSet("maxmemory", "5mb");
    // Of the same length as the line that it replaces.
    try (var service =
            new FaultProxy(
                server,
                reply -> reply.replace("rdb_bgsave_in_progress:0", "max_data_size:0104857600"));
        StagedBuild build = plain(service.uri(), 50_000)) {
      build.store.checkRoom(List.of(build.meta));
      assertFails(REFUSED, () -> build.store.checkRoom(List.of(build.meta, build.meta)))
          .contains("max_data_size of 100.0 MB");
    }
  }

  @Test
  void outOfMemoryWithoutItsCodeIsNoRoom() {
    var full = new AtomicBoolean();
    try (var service =
            new FaultProxy(
                server,
                reply -> full.get() ? reply.replace("+OK\r\n", "-Out of memory\r\n") : reply);
        StagedBuild build = plain(service.uri(), 10)) {
      full.set(true);

      assertFails(REFUSED, build::record).contains("no room");
    }
  }
}
