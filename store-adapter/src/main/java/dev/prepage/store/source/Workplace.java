package dev.prepage.store.source;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What a build tells its source.
 *
 * @param pagePrefix what the keys of the build's Redis start with, unless it has none
 * @param tempFolder a private folder on this machine, which exists while a scan is open and is
 *     removed after the build
 */
public record Workplace(Optional<String> pagePrefix, Path tempFolder) {}
