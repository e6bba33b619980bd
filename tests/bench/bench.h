#pragma once

#include <carom/scene.h>
#include <carom/spatial_index.h>

#include <benchmark/benchmark.h>

#include <functional>

namespace carom::bench {

/// One row of the table. The first contender of a piece of work is what the others are compared with.
/// Counters become the row's notes. Contenders that set the counter "pairs" must agree on it, and on its
/// checksum. The best of `repetitions` is kept.
void addRow(const std::string& work, const std::string& contender, int iterations, int repetitions,
            const std::function<void(benchmark::State&)>& run);

/// Megabytes, as glibc and Linux count them.
double heapInUse();
double peakMemory(const std::string& process = "self");
void resetPeakMemory();

void addPairRows();
void addQueryRows();
void addSimulationRows();
void addEditorRows();
void addLevelRows();

using PairSink = std::function<void(Index, Index)>;
void pairsByBoost(const std::vector<Box>& boxes, const PairSink& found);

} // namespace carom::bench
