package dev.prepage.model.entry;

import dev.prepage.model.listing.Field;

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
    return this == SORT || this == WHERE || this == PUBLISHED;
  }

  /** For example "the --sort field at". */
  String describe(Field field) {
    return "the " + option + " field " + field.name();
  }

  @Override
  public String toString() {
    return option;
  }
}
