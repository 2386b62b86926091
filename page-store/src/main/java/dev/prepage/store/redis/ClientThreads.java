package dev.prepage.store.redis;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.lettuce.core.resource.Transports;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that all connections of a JVM share. They end with the last connection, since a
 * thread that waits on a socket delays the JVM's exit.
 */
final class ClientThreads {
  private static @Nullable ClientResources shared;
  private static int users;

  private ClientThreads() {}

  static synchronized ClientResources acquire() {
    if (shared == null) {
      shared = create();
    }
    users++;
    return shared;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The threads end by themselves, at once.
  static synchronized void release() {
    if (--users == 0 && shared != null) {
      shared.shutdown(0, 1, SECONDS);
      shared = null;
    }
  }

  private static ClientResources create() {
    ClientResources resources =
        ClientResources.builder()
            // The JDK's resolver starts faster than Netty's, and sees names as other programs do.
            .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
            .commandLatencyRecorder(CommandLatencyRecorder.disabled())
            .nettyCustomizer(new SocketHandlers())
            .reconnectDelay(
                Delay.exponential(
                    Duration.ofMillis(10), Duration.ofSeconds(1), 2, TimeUnit.MILLISECONDS))
            .build();
    // Held here, so that one client's shutdown cannot end the event loops as another one starts.
    resources.eventLoopGroupProvider().allocate(Transports.eventLoopGroupClass());
    return resources;
  }

  private static final class SocketHandlers implements NettyCustomizer {
    private static final int MOST_COMMANDS = 16;

    @Override
    public void afterChannelInitialized(Channel channel) {
      // Commands that are ready together leave in one system call, instead of one each.
      var sharedFlushes = new FlushConsolidationHandler(MOST_COMMANDS, true);
      channel.pipeline().addFirst(new SilenceWatch(), sharedFlushes);
      ServerNames.preferOwnName(channel);
    }
  }
}
