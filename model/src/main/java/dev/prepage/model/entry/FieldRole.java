package dev.prepage.model.entry;

/** What a listing uses a field for. It prints as the option that names the field. */
enum FieldRole {
  SORT("--sort"),
  KEY("--key"),
  LATEST_BY("--latest-by"),
  GROUP_BY("--group-by"),
  WHERE("--where"),
  REQUIRE("--require"),
  PUBLISHED("--fields");

  private final String option;

  FieldRole(String option) {
    this.option = option;
  }

  /** Whether the option takes {@code F?}. */
  boolean takesOptional() {
    return this != KEY && this != LATEST_BY && this != GROUP_BY;
  }

  @Override
  public String toString() {
    return option;
  }
}
