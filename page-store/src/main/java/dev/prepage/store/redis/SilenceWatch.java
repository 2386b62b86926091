package dev.prepage.store.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.lettuce.core.protocol.CommandHandler;
import io.lettuce.core.protocol.RedisCommand;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;

/**
 * Closes a socket on which the oldest command has timed out and nothing arrives, so that Lettuce
 * connects anew. A peer that vanished sends no reset, and TCP would wait for a quarter of an hour.
 * Redis, if it was only paused, then drops the commands that nobody waits for.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Neither a check nor the closing has a result.
final class SilenceWatch extends ChannelDuplexHandler {
  private static final long MILLIS_BETWEEN_CHECKS = 50;

  private boolean watching;
  private boolean heard;

  @Override
  public void flush(ChannelHandlerContext context) {
    if (!watching) {
      checkSoon(context);
    }
    context.flush();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    heard = true;
    context.fireChannelRead(bytes);
  }

  private void checkSoon(ChannelHandlerContext context) {
    watching = true;
    heard = false;
    context.executor().schedule(() -> check(context), MILLIS_BETWEEN_CHECKS, MILLISECONDS);
  }

  private void check(ChannelHandlerContext context) {
    CommandHandler commands = context.pipeline().get(CommandHandler.class);
    RedisCommand<?, ?, ?> oldest = commands == null ? null : commands.getStack().peek();
    if (oldest == null || !context.channel().isActive()) {
      watching = false;
    } else if (oldest.isDone() && !heard) {
      context.close();
    } else {
      checkSoon(context);
    }
  }
}
