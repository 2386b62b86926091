package dev.prepage.store.redis;

import dev.prepage.store.address.StoreUri.Host;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/**
 * Lets a node that is known only by its IP address show a certificate for the host name that the
 * user gave. Java accepts a certificate for the server name that a client asks for (SNI) as well as
 * one for the address, so such a node is asked for by the user's name.
 */
final class ServerNames {
  private static final String LABEL = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
  private static final Pattern DNS_NAME = Pattern.compile(LABEL + "(\\." + LABEL + ")*");

  private ServerNames() {}

  /** The first that has a name, and not an address. */
  static Optional<String> firstOf(List<Host> hosts) {
    return hosts.stream().map(Host::name).filter(ServerNames::isName).findFirst();
  }

  /** For all of a client's connections, as Lettuce has no settings for each node. */
  static SSLParameters askingFor(String name) {
    var parameters = new SSLParameters();
    parameters.setServerNames(List.of(new SNIHostName(name)));
    return parameters;
  }

  /** A node with a name of its own is asked for by that, and checked against nothing else. */
  static void preferOwnName(Channel channel) {
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    if (tls == null || isAddress(tls.engine().getPeerHost())) {
      return;
    }
    SSLEngine engine = tls.engine();
    String own = engine.getPeerHost();
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setServerNames(
        isName(own) ? List.<SNIServerName>of(new SNIHostName(own)) : List.of());
    engine.setSSLParameters(parameters);
  }

  private static boolean isName(String host) {
    return !isAddress(host) && DNS_NAME.matcher(host).matches();
  }

  private static boolean isAddress(String host) {
    return NetUtil.isValidIpV4Address(host) || NetUtil.isValidIpV6Address(host);
  }
}
