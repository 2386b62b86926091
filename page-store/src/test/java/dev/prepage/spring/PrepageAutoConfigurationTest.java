package dev.prepage.spring;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.reader.HeapBuild;
import dev.prepage.reader.PageReader;
import dev.prepage.store.redis.RedisServer;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** Applications without Spring Data Redis. Those with it are in {@code src/it}. */
class PrepageAutoConfigurationTest {
  @Test
  void startsWhileRedisIsAwayAndReadsOnceItIsBack() {
    try (RedisServer redis = RedisServer.start("user ann on \">p @%+/\" ~* +get +select")) {
      redis.stop();
      var context = new AnnotationConfigApplicationContext();
      Map<String, Object> settings =
          settings(
              "host=127.0.0.1",
              "port=" + redis.port(),
              "database=2",
              "username=ann",
              "password=p @%+/");
      context
          .getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource("test", settings));
      context.register(PrepageAutoConfiguration.class);
      context.refresh();
      var news = context.getBean(PageReader.class).listing("news");
      assertThatThrownBy(() -> news.page(1)).hasMessageContaining("cannot be reached");

      redis.restart();
      HeapBuild.publish(redis.uri() + "/2", posts(3), newest("news"));

      assertThat(news.page(1).totalEntries()).isEqualTo(3);
      assertThat(redis.sync().clientList()).contains("user=ann");
      context.close();
      assertThatThrownBy(() -> news.page(1)).hasMessageContaining("closed");
    }
  }

  @Test
  void takesEveryKindOfDeploymentFromTheProperties() {
    assertThat(address()).isEqualTo("redis://localhost:6379/0");
    assertThat(address("host=::1", "ssl.enabled=true")).isEqualTo("rediss://[::1]:6379/0");
    assertThat(address("url=redis://:secret@cache:1/3", "host=other"))
        .isEqualTo("redis://cache:1/3");
    assertThat(address("cluster.nodes=a:1, b:2")).isEqualTo("redis://a:1,b:2");
    assertThat(address("sentinel.master=main", "sentinel.nodes[0]=a:1", "database=4"))
        .isEqualTo("redis-sentinel://a:1/4#main");
    assertThatThrownBy(() -> address("ssl.bundle=ours"))
        .hasMessageContaining("spring-boot-starter-data-redis");
  }

  private static String address(String... properties) {
    var binder = new Binder(new MapConfigurationPropertySource(settings(properties)));
    return RedisSettings.of(binder).address().toString();
  }

  private static Map<String, Object> settings(String... properties) {
    var settings = new HashMap<String, Object>();
    for (String property : properties) {
      String[] sides = property.split("=", 2);
      settings.put("spring.data.redis." + sides[0], sides[1]);
    }
    return settings;
  }
}
