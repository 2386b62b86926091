package dev.prepage.store.riak;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Turns an open connection into a TLS one, checking the node's certificate and its name. */
final class Tls {
  private Tls() {}

  static Socket handshake(Socket plain, StoreUri uri, StoreUri.Host host) throws IOException {
    String authorities = uri.parameters().get("cacert");
    SSLSocketFactory factory =
        authorities == null
            ? (SSLSocketFactory) SSLSocketFactory.getDefault()
            : trusting(Path.of(authorities));
    var secured = (SSLSocket) factory.createSocket(plain, host.name(), host.port(), true);
    SSLParameters parameters = secured.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secured.setSSLParameters(parameters);
    try {
      secured.startHandshake();
    } catch (SSLHandshakeException e) {
      if (e.getCause() instanceof CertificateException) {
        throw PrepageException.failed(
            "Riak at "
                + host
                + " has a certificate that is not trusted, or is for another name: use the name"
                + " in the certificate, and give its authority with ?cacert=FILE",
            e);
      }
      throw e;
    }
    return secured;
  }

  private static SSLSocketFactory trusting(Path authorities) {
    try (InputStream pem = Files.newInputStream(authorities)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("authority " + trusted.size(), one);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("no certificates");
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw PrepageException.usage(
          "cacert=" + authorities + " must name a readable file of PEM certificates");
    }
  }
}
