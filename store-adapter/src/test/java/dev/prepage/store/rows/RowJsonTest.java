package dev.prepage.store.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowJsonTest {
  @Test
  void keepsEveryKindOfCellExact() {
    var json = new RowJson(List.of("left out", "a\"b"));

    json.begin();
    json.add(
        1,
        Arrays.asList(
            "007",
            null,
            true,
            Long.MIN_VALUE,
            new BigDecimal("0.000000010"),
            BigInteger.TEN.pow(20),
            0.1f,
            Double.NaN,
            new byte[] {1},
            new int[][] {{1}, {}},
            LocalDate.of(2021, 3, 4),
            new RowJson.Json("{\"x\":1}")));

    assertThat(json.end())
        .hasToString(
            "{\"a\\\"b\":[\"007\",null,true,-9223372036854775808,0.000000010,100000000000000000000,"
                + "0.1,\"NaN\",\"AQ==\",[[1],[]],\"2021-03-04\",{\"x\":1}]}");
  }
}
