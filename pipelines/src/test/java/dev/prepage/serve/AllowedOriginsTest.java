package dev.prepage.serve;

import static dev.prepage.serve.Served.header;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.eclipse.jetty.server.handler.DefaultHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedOriginsTest {
  private static final String ALLOWED = "Access-Control-Allow-Origin";

  @AutoClose
  private static final Served SERVED =
      serve("https://WWW.example.com:443/", "http://localhost:8080");

  @ParameterizedTest
  @CsvSource({
    "https://www.example.com, true",
    "http://localhost:8080, true",
    "http://localhost, false",
    "http://www.example.com, false",
    "https://wwwxexample.com, false",
    "https://www.example.com.other.example, false",
    "null, false"
  })
  void onlyTheNamedSitesMayReadAnswersAndErrors(String origin, boolean allowed) throws Exception {
    for (String path : List.of("/listings", "/listings/none/pages/1")) {
      var answer = SERVED.send(SERVED.request(path).header("Origin", origin), ofString());

      assertThat(header(answer, ALLOWED)).isEqualTo(allowed ? origin : "");
      assertThat(header(answer, "Vary")).contains("Origin", "Accept-Encoding");
      assertThat(header(answer, "Access-Control-Allow-Credentials")).isEmpty();
      assertThat(header(answer, "Access-Control-Expose-Headers").contains("Link"))
          .isEqualTo(allowed);
    }
  }

  @Test
  void aScriptMaySendATag() throws Exception {
    var request =
        SERVED
            .request("/listings/news/pages/1")
            .method("OPTIONS", noBody())
            .header("Origin", "http://localhost:8080")
            .header("Access-Control-Request-Method", "GET")
            .header("Access-Control-Request-Headers", "if-none-match");

    var preflight = SERVED.send(request, ofString());

    assertThat(preflight.statusCode()).isEqualTo(200);
    assertThat(header(preflight, ALLOWED)).isEqualTo("http://localhost:8080");
    assertThat(header(preflight, "Access-Control-Allow-Headers")).contains("If-None-Match");
  }

  @Test
  void noSiteMayByDefaultAndEverySiteWithAStar() throws Exception {
    try (Served closed = serve();
        Served open = serve("*")) {
      String site = "https://any.example";
      assertThat(
              header(
                  closed.send(closed.request("/health").header("Origin", site), ofString()),
                  ALLOWED))
          .isEmpty();
      assertThat(
              header(
                  open.send(open.request("/health").header("Origin", site), ofString()), ALLOWED))
          .isEqualTo(site);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"example.com", "https://example.com/app", "https://*.example.com", "null"})
  void refusesWhatNoBrowserWouldSend(String origin) {
    assertThatThrownBy(() -> AllowedOrigins.around(new DefaultHandler(), List.of(origin)))
        .hasMessageStartingWith("--allow-origin " + origin + " is not an origin");
  }

  private static Served serve(String... origins) {
    return new Served(Duration.ofMinutes(1), List.of(origins), 1 << 20);
  }
}
