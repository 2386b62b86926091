package dev.prepage.bench;

/** One benchmark. A class {@code FooScenario} in this package runs as {@code ./run bench foo}. */
interface Scenario {
  void run(Bench bench) throws Exception;

  /** Whether it takes so much time or disk that it runs only when named. */
  default boolean onlyByName() {
    return false;
  }
}
