#include "bench/bench.h"

#include <malloc.h>

#include <fstream>

namespace carom::bench {

double heapInUse() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

double peakMemory(const std::string& process) {
    std::ifstream status("/proc/" + process + "/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:")
            status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

void resetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
}

} // namespace carom::bench
