#pragma once

#include <QTest>

#include <cstdint>

namespace carom::test {

/// Far more work than any random scene needs: running out of it stands for a hang.
inline constexpr std::uint64_t endless = 2'000'000'000;

/// Gives a test one row for each `seed` from 1 to CAROM_SCENES or, without that, to `usual`.
inline void addSeeds(int usual = 40) {
    QTest::addColumn<int>("seed");
    const int asked = qEnvironmentVariableIntValue("CAROM_SCENES");
    for (int seed = 1; seed <= (asked > 0 ? asked : usual); ++seed)
        QTest::addRow("%d", seed) << seed;
}

} // namespace carom::test
