package example;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.HeapBuild;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.spring.Paging;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import java.time.OffsetDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;

class BootApplicationTest {
  @SpringBootApplication
  static class Application {}

  record Post(int id, OffsetDateTime updatedAt) {}

  private static final Post POST_97 = new Post(97, OffsetDateTime.parse("2021-04-08T00:00:00Z"));

  @Test
  void readsWithTheApplicationsSettingsAndMapper() {
    try (RedisServer redis = RedisServer.start("requirepass hunter2");
        ConfigurableApplicationContext application =
            start(
                "spring.data.redis.host=127.0.0.1",
                "spring.data.redis.port=" + redis.port(),
                "spring.data.redis.password=hunter2",
                "spring.data.redis.database=3",
                "prepage.local-cache=1MB")) {
      String uri = redis.uri().replace("//", "//:hunter2@") + "/3";
      HeapBuild.publish(uri, posts(100), newest("news").index(true));
      ListingReader news = application.getBean(PageReader.class).listing("news");

      Page<Post> page = Paging.page(news, PageRequest.of(1, 3), Post.class);

      assertThat(page.getContent()).hasSize(3).startsWith(POST_97);
      assertThat(page.getTotalElements()).isEqualTo(100);
      assertThat(Paging.page(news, PageRequest.of(50, 3), Post.class)).isEmpty();

      // As between two test classes that share a context: Spring closes its client's connections.
      application.stop();
      application.start();
      assertThat(news.locate("97").orElseThrow().entry().value(Post.class)).isEqualTo(POST_97);
    }
  }

  @Test
  void readsAClusterAsABeanAndOnItsOwn() {
    try (RedisCluster cluster = RedisCluster.start(2, 0);
        PageReader own = PageReader.open(cluster.uri());
        ConfigurableApplicationContext application =
            start("spring.data.redis.cluster.nodes=" + cluster.uri().replace("redis://", ""))) {
      HeapBuild.publish(cluster.uri(), posts(100), newest("news").pageSize(2));

      assertThat(application.getBean(PageReader.class).listing("news").stream()).hasSize(100);
      assertThat(own.listing("news").slice(3, 9).values(Map.class).get(0).get("id")).isEqualTo(97);
    }
  }

  private static ConfigurableApplicationContext start(String... properties) {
    return new SpringApplicationBuilder(Application.class)
        .properties(properties)
        .properties("spring.jackson.property-naming-strategy=SNAKE_CASE")
        .run();
  }
}
