package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One round of the faults on a server. {@code ./run bench livefaults} runs many, and a cluster. */
class LiveFaultsTest {
  @Test
  void noAcknowledgedChangeIsLostOrUndone(@TempDir Path folder) {
    var campaign = new LiveCampaign(19, folder);

    campaign.onServer(8);

    assertThat(campaign.injected()).hasSize(8);
    assertThat(campaign.wrong()).isEmpty();
  }
}
