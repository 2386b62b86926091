package dev.prepage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.cli.Main;
import dev.prepage.reader.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The source that the manual shows, added to the command line as the manual says. */
class NewSourceManualTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void itsSchemeAndOptionReachAJobFile() throws Exception {
    Path classes = compile();
    Files.writeString(
        folder.resolve("site.properties"),
        "post.1={\"score\":7}\npost.2={\"score\":12}\nuser.1={\"score\":99}\n");
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            """
            source: properties:site.properties
            only: post.
            listings:
              - {name: top, sort: score}
            """);
    var build =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                CLASS_PATH + File.pathSeparator + classes,
                Main.class.getName(),
                "build",
                "--job",
                job.toString(),
                "--dry-run")
            .directory(folder.toFile());

    assertThat(Programs.output(build, folder))
        .containsSubsequence("\"totalEntries\":2", "\"key\":\"post.2\"", "\"key\":\"post.1\"");
  }

  private Path compile() throws Exception {
    String code =
        ManualPage.read(Path.of("../docs/new-source.md")).example("java", "SourceProvider");
    Path file = Files.writeString(folder.resolve("PropertiesProvider.java"), code);
    Path classes = folder.resolve("classes");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("dev.prepage.store.source.SourceProvider"), "PropertiesProvider\n");
    String[] arguments = {
      "-proc:none", "-cp", CLASS_PATH, "-d", classes.toString(), file.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return classes;
  }
}
