package dev.prepage.spring;

import dev.prepage.reader.Binder;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Readers;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.unit.DataSize;

/**
 * Gives an application a {@link PageReader} for its own Redis. Like Spring's templates it connects
 * at the first read, so the application starts while Redis is away.
 */
@AutoConfiguration
public final class PrepageAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  PageReader pageReader(ApplicationContext context) {
    var settings =
        org.springframework.boot.context.properties.bind.Binder.get(context.getEnvironment());
    PageReader.Builder options = PageReader.builder();
    settings.bind("prepage.prefix", String.class).ifBound(options::prefix);
    settings.bind("prepage.notice-within", Duration.class).ifBound(options::noticeWithin);
    settings
        .bind("prepage.local-cache", DataSize.class)
        .map(DataSize::toBytes)
        .ifBound(options::localCache);
    binder(context).ifPresent(options::binder);
    Supplier<Redis> connect =
        applicationsClient(context)
            .orElse(() -> Redis.connect(RedisSettings.of(settings).address()));
    return Readers.owning(options, Redis.whenNeeded(connect));
  }

  private static Optional<Binder> binder(ApplicationContext context) {
    return bean(context, Binder.class)
        .or(
            () ->
                has(context, "tools.jackson.databind.ObjectMapper")
                    ? Jackson3.binder(context)
                    : Optional.empty())
        .or(
            () ->
                bean(context, com.fasterxml.jackson.databind.ObjectMapper.class)
                    .map(mapper -> mapper::readValue));
  }

  private static Optional<Supplier<Redis>> applicationsClient(ApplicationContext context) {
    return has(context, "org.springframework.data.redis.connection.RedisConnectionFactory")
        ? SpringDataRedis.client(context)
        : Optional.empty();
  }

  private static boolean has(ApplicationContext context, String className) {
    return ClassUtils.isPresent(className, context.getClassLoader());
  }

  private static <T> Optional<T> bean(ApplicationContext context, Class<T> type) {
    return Optional.ofNullable(context.getBeanProvider(type).getIfUnique());
  }

  // Each optional library has a class of its own, which is loaded only if the library is there.

  private static final class Jackson3 {
    static Optional<Binder> binder(ApplicationContext context) {
      return bean(context, tools.jackson.databind.ObjectMapper.class)
          .map(mapper -> mapper::readValue);
    }
  }

  /** Its client also knows what no property says: SSL bundles, service connections, customizers. */
  private static final class SpringDataRedis {
    static Optional<Supplier<Redis>> client(ApplicationContext context) {
      return bean(context, RedisConnectionFactory.class).orElse(null)
              instanceof LettuceConnectionFactory factory
          ? Optional.of(() -> connect(factory))
          : Optional.empty();
    }

    private static Redis connect(LettuceConnectionFactory factory) {
      var client = factory.getRequiredNativeClient();
      return client instanceof RedisClusterClient cluster
          ? Redis.over(cluster.connect(ByteArrayCodec.INSTANCE))
          : Redis.over(((RedisClient) client).connect(ByteArrayCodec.INSTANCE));
    }
  }
}
