package dev.prepage.serve;

import java.time.Duration;
import java.util.List;

/**
 * How a {@link PageServer} listens and reads.
 *
 * @param port 0 for any free one
 * @param allowedHosts the names, besides {@code localhost}, under which a loopback server answers
 * @param allowedOrigins the web sites whose scripts may read the answers
 * @param cacheBytes the size of the local page cache; 0 for none
 * @param unsentBytes the most that is held of answers which clients have yet to read
 * @param timeout how long a request waits for Redis
 */
public record ServeOptions(
    String host,
    int port,
    List<String> allowedHosts,
    List<String> allowedOrigins,
    long cacheBytes,
    long unsentBytes,
    Duration timeout) {}
