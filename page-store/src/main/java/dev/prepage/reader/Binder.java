package dev.prepage.reader;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Binds values to the caller's classes. No mapper is made until the first one is asked for. */
final class Binder {
  private static final class Default {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .findAndAddModules()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
  }

  private final @Nullable ObjectMapper mapper;

  Binder(@Nullable ObjectMapper mapper) {
    this.mapper = mapper;
  }

  <T> T bind(byte[] bytes, int offset, int length, Class<T> type) throws IOException {
    return (mapper == null ? Default.MAPPER : mapper).readValue(bytes, offset, length, type);
  }
}
