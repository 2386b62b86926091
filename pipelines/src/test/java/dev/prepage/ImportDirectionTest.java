package dev.prepage;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ImportDirectionTest {
  private static final String MODEL = "dev.prepage.model..";
  private static final String STORE = "dev.prepage.store..";
  private static final String READER = "dev.prepage.reader..";

  private static JavaClasses product;

  @BeforeAll
  static void importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    product =
        new ClassFileImporter()
            .withImportOption(place -> !place.contains("/test-classes/"))
            .withImportOption(place -> !place.contains("-tests.jar"))
            .importPackages("dev.prepage");
  }

  @Test
  void theModelNeedsOnlyJsonAndHashing() {
    classes()
        .that()
        .resideInAPackage(MODEL)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            MODEL, "java..", "org.jspecify..", "com.fasterxml.jackson..", "com.dynatrace.hash4j..")
        .check(product);
  }

  @Test
  void storesAndTheReaderKnowNothingOfPipelines() {
    noClasses()
        .that()
        .resideInAnyPackage(STORE, READER)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.prepage..", "org.apache.beam..", "picocli..")
                .and(resideOutsideOfPackages(MODEL, STORE, READER)))
        .check(product);
  }

  @Test
  void readingPagesNeedsNoOtherStore() {
    noClasses()
        .that()
        .resideInAnyPackage(READER, "dev.prepage.store.pages..", "dev.prepage.store.redis..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..riak..", "..griddb..", "com.toshiba..", "com.google.protobuf..")
        .check(product);
  }

  @Test
  void onlyFlinkClassesNeedFlink() {
    noClasses()
        .that()
        .haveNameNotMatching("dev\\.prepage\\.(runner\\.Flink.*|steps\\.FinalFailure)")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..flink..")
        .check(product);
  }

  @Test
  void topLevelPackagesFormNoCycle() {
    slices().matching("dev.prepage.(*)..").should().beFreeOfCycles().check(product);
  }
}
