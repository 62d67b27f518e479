package dev.tickwire.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteBudgetTest {
    private static final long MS = 1_000_000;

    private final ByteBudget budget = new ByteBudget(10_000, 1024, 0);

    @Test
    void itStartsFullAndRefillsEvenly() {
        assertThat(budget.tryPay(10_000, 0)).isTrue();
        assertThat(budget.tryPay(1001, 100 * MS)).isFalse();
        assertThat(budget.tryPay(999, 100 * MS)).isTrue();
    }

    @Test
    void itHoldsASecondsWorthOrOneWholeMessage() {
        assertThat(budget.tryPay(10_001, 60_000 * MS)).isFalse();
        assertThat(new ByteBudget(10, 1024, 0).tryPay(1024, 0)).isTrue();
    }

    @Test
    void whatCannotBeRefusedEmptiesItButLeavesNoDebt() {
        budget.drain(9000, 0);
        budget.drain(9000, 0);
        assertThat(budget.tryPay(1, 0)).isFalse();
        assertThat(budget.tryPay(99, 10 * MS)).isTrue();
    }
}
