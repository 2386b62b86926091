package dev.prepage.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisAddress;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;

/** The {@code spring.data.redis} properties of an application that has no Lettuce client. */
final class RedisSettings {
  private static final String PREFIX = "spring.data.redis.";

  private final Binder properties;

  private RedisSettings(Binder properties) {
    this.properties = properties;
  }

  static RedisSettings of(Binder properties) {
    return new RedisSettings(properties);
  }

  RedisAddress address() {
    for (String name : List.of("ssl.bundle", "sentinel.password")) {
      if (text(name).isPresent()) {
        throw PrepageException.usage(
            PREFIX + name + " needs spring-boot-starter-data-redis, with its Lettuce client");
      }
    }
    RedisAddress address =
        PageStore.redisOf(
            PageStoreAddress.of(text("url").orElseGet(this::uri), PageStoreAddress.DEFAULT_PREFIX));
    return value("timeout", Duration.class).map(address::withDefaultTimeout).orElse(address);
  }

  private String uri() {
    String scheme = value("ssl.enabled", Boolean.class).orElse(false) ? "rediss" : "redis";
    String credentials = encoded("username") + ":" + encoded("password") + "@";
    String database = "/" + text("database").orElse("0");
    if (text("sentinel.master").isPresent()) {
      return "%s-sentinel://%s%s%s#%s"
          .formatted(
              scheme, credentials, nodes("sentinel.nodes"), database, encoded("sentinel.master"));
    }
    String cluster = nodes("cluster.nodes");
    var server =
        new StoreUri.Host(
            text("host").orElse("localhost"), value("port", Integer.class).orElse(6379));
    return scheme + "://" + credentials + (cluster.isEmpty() ? server + database : cluster);
  }

  private String nodes(String name) {
    return String.join(
        ",", properties.bind(PREFIX + name, Bindable.listOf(String.class)).orElseGet(List::of));
  }

  private String encoded(String name) {
    return URLEncoder.encode(text(name).orElse(""), UTF_8).replace("+", "%20");
  }

  private Optional<String> text(String name) {
    return value(name, String.class).filter(text -> !text.isEmpty());
  }

  private <T> Optional<T> value(String name, Class<T> type) {
    return properties.bind(PREFIX + name, type).map(Optional::of).orElseGet(Optional::empty);
  }
}
