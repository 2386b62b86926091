package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.runner.Pipelines;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command and turns its failure into a message and an exit code. */
@Command(
    name = "prepage",
    description = "Sorts a bucket of JSON entries and publishes it to Redis as pages.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Examples:",
      "  prepage build posts.jsonl --name news --sort updated_at --key id",
      "  prepage page news 2",
      "  prepage status --max-age 2h",
      "  prepage build --help",
      "  source <(prepage completion)     completes commands in bash and zsh",
      "",
      "Exit codes:",
      "  0 done           1 a source or Redis failed    2 wrong usage",
      "  3 refused        4 another build is running    5 not found"
    })
public final class Main {

  private Main() {}

  /** Exits with the command's code. */
  public static void main(String[] args) {
    Optional<ClassArchive> archive = ClassArchive.askedFor(args);
    // Picocli would otherwise spend start-up time looking for Groovy and JDBC.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    LibraryLogs.configure(System.getenv(LibraryLogs.VARIABLE));
    if (args.length > 0 && args[0].equals("build")) {
      Pipelines.loadEarly();
    }
    Console console = Console.system();
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> Failures.report(console, e));
    int exit = run(console, args);
    if (exit == 0) {
      archive.ifPresent(ClassArchive::save);
    }
    System.exit(exit);
  }

  static int run(Console console, String... args) {
    try {
      int exit = execute(console, args);
      if (exit == 0 && console.out().checkError()) {
        throw PrepageException.failed("cannot write to standard output");
      }
      return exit;
    } catch (RuntimeException | Error e) {
      return Failures.report(console, e);
    }
  }

  private static int execute(Console console, String... args) {
    if (args.length == 2 && args[0].equals("help")) {
      return execute(console, args[1], "--help");
    }
    String first = args.length == 0 ? "" : args[0];
    CommandLine commands = commandLine(console, first);
    switch (first) {
      case "" -> {
        commands.usage(console.err());
        return Failures.exitCode(PrepageException.Kind.USAGE);
      }
      case "help" -> commands.usage(console.out());
      case "completion" -> console.out().print(AutoComplete.bash("prepage", commands));
      default -> {
        return parseAndRun(console, commands, args);
      }
    }
    return 0;
  }

  private static int parseAndRun(Console console, CommandLine commands, String... args) {
    try {
      ParseResult parsed = commands.parseArgs(args);
      return new CommandLine.RunLast().execute(parsed);
    } catch (ParameterException e) {
      PrepageException usage = UsageMistakes.of(e);
      if (e.getCommandLine().getCommand() instanceof BuildCommand
          && List.of(args).contains("--json")) {
        console.out().println(JsonReport.ofFailure(null, usage));
      }
      int exit = Failures.report(console, usage);
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      console.err().println("Try '" + command + " --help'.");
      return exit;
    } catch (CommandLine.ExecutionException e) {
      return Failures.report(console, Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static CommandLine commandLine(Console console, String wanted) {
    String version = Main.class.getPackage().getImplementationVersion();
    var root = new CommandLine(new Main());
    root.getCommandSpec()
        .mixinStandardHelpOptions(true)
        .version("prepage " + Objects.requireNonNullElse(version, "(unpackaged)"));
    Map<String, Supplier<Object>> commands = commands(console);
    if (commands.containsKey(wanted)) {
      commands.keySet().retainAll(List.of(wanted));
    }
    for (var each : commands.entrySet()) {
      var command = new CommandLine(each.getValue().get());
      command
          .getCommandSpec()
          .mixinStandardHelpOptions(true)
          .version(root.getCommandSpec().version());
      root.addSubcommand(each.getKey(), command);
    }
    return UsageMistakes.configure(root)
        .setOut(new PrintWriter(console.out(), true, UTF_8))
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26);
  }

  /** Each is made only when needed, since reflection on a command's options is slow. */
  private static Map<String, Supplier<Object>> commands(Console console) {
    var commands = new LinkedHashMap<String, Supplier<Object>>();
    commands.put("build", () -> new BuildCommand(console));
    commands.put("page", () -> new PageCommand(console));
    commands.put("groups", () -> new GroupsCommand(console));
    commands.put("locate", () -> new LocateCommand(console));
    commands.put("put", () -> new PutCommand(console));
    commands.put("remove", () -> new RemoveCommand(console));
    commands.put("follow", () -> new FollowCommand(console));
    commands.put("status", () -> new StatusCommand(console));
    commands.put("rollback", () -> new RollbackCommand(console));
    commands.put("resume", () -> new ResumeCommand(console));
    commands.put("drop", () -> new DropCommand(console));
    commands.put("load", () -> new LoadCommand(console));
    commands.put("serve", () -> new ServeCommand(console));
    return commands;
  }
}
