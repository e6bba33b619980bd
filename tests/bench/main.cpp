#include "bench/bench.h"
#include "strings/strings.h"
#include "support/session.h"

#include <QApplication>

#include <iostream>

namespace carom::bench {
namespace {

class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override {
        std::cout << "| Work | Contender | ms | Against Carom | Notes |\n| --- | --- | --- | --- | --- |\n";
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        if (runs[0].run_type == Run::RT_Aggregate)
            return;
        const Run& best = *std::min_element(runs.begin(), runs.end(), [](const Run& a, const Run& b) {
            return a.GetAdjustedRealTime() < b.GetAdjustedRealTime();
        });
        const std::string& name = best.run_name.function_name;
        const std::string work = name.substr(0, name.find(" | "));
        const bool isFirst = std::exchange(work_, work) != work;
        if (isFirst)
            first_ = best;
        std::string notes;
        for (const auto& [key, counter] : best.counters) {
            if (key != "checksum")
                appendAll(notes, notes.empty() ? "" : ", ", key, " ", text(counter.value));
            if (key == "pairs" || key == "checksum")
                agree = agree && counter.value == first_.counters[key].value;
        }
        std::cout << "| " << (isFirst ? work : "") << name.substr(work.size()) << " | "
                  << text(best.GetAdjustedRealTime()) << " | "
                  << (isFirst ? "" : text(best.GetAdjustedRealTime() / first_.GetAdjustedRealTime()) + "×")
                  << " | " << notes << " |" << std::endl;
    }

    bool agree = true;

private:
    static std::string text(double number) { return roundedText(number, 2).toStdString(); }

    std::string work_;
    Run first_;
};

} // namespace

void addRow(const std::string& work, const std::string& contender, int iterations, int repetitions,
            const std::function<void(benchmark::State&)>& run) {
    benchmark::RegisterBenchmark((work + " | " + contender).c_str(), run)
        ->Unit(benchmark::kMillisecond)
        ->Iterations(iterations)
        ->Repetitions(repetitions);
}

} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    carom::test::isolateApplication();
    addPairRows();
    addQueryRows();
    addSimulationRows();
    addEditorRows();
    addLevelRows();
    TableReporter table;
    benchmark::RunSpecifiedBenchmarks(&table);
    if (!table.agree)
        std::cerr << "The contenders did not find the same pairs.\n";
    return table.agree ? 0 : 1;
}
