#include "simulation/event_queue.h"

#include "machine/avx2.h"

#include <bit>
#include <numeric>
#include <utility>

namespace carom {
namespace {

using Entry = EventQueue::Entry;

constexpr auto isLater = [](const Entry& a, const Entry& b) { return b < a; };

/// A bucket sort of the entries in the window of `length` seconds from `start`. Times are spread about evenly
/// over a window, so dealing them into as many bins as there are entries nearly sorts them.
std::vector<Entry> sortedByTime(std::span<const Entry> entries, double start, double length) {
    const double binsPerSecond = static_cast<double>(entries.size()) / length;
    const auto binOf = [&](const Entry& entry) {
        return std::min(static_cast<std::size_t>((entry.time - start) * binsPerSecond), entries.size());
    };
    std::vector<Index> starts(entries.size() + 2);
    for (const Entry& entry : entries)
        ++starts[binOf(entry) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Entry> sorted(entries.size());
    for (const Entry& entry : entries)
        sorted[starts[binOf(entry)]++] = entry;

    // A full bin is often in order already, as when all the bodies of a pile end their step at one time.
    constexpr Index fewToInsert = 32;
    for (auto bin = sorted.begin(); const Index end : starts)
        if (const auto first = std::exchange(bin, sorted.begin() + end);
            bin - first > fewToInsert && !std::is_sorted(first, bin))
            std::sort(first, bin);
    for (std::size_t i = 1; i < sorted.size(); ++i)
        for (std::size_t j = i; j > 0 && sorted[j].time < sorted[j - 1].time; --j)
            std::swap(sorted[j], sorted[j - 1]);
    assert(std::is_sorted(sorted.begin(), sorted.end()));
    return sorted;
}

#ifdef CAROM_AVX2
CAROM_AVX2 std::uint64_t dueByFours(const double* times, double end) {
    std::uint64_t due = 0;
    for (unsigned i = 0; i < 64; i += 4)
        due |= static_cast<std::uint64_t>(
                   _mm256_movemask_pd(reinterpret_cast<__m256d>(_mm256_loadu_pd(times + i) <= end)))
               << i;
    return due;
}
#endif

/// One bit for each of up to 64 times: set if it is no later than `end`.
std::uint64_t dueAmong(std::span<const double> times, double end) {
#ifdef CAROM_AVX2
    if (useAvx2 && times.size() == 64)
        return dueByFours(times.data(), end);
#endif
    std::uint64_t due = 0;
    for (std::size_t i = 0; i < times.size(); ++i)
        due |= std::uint64_t{times[i] <= end} << i;
    return due;
}

} // namespace

void EventQueue::closeWindow() {
    windowEnd_ = -1;
    sorted_.clear();
    next_ = 0;
    added_.clear();
}

void EventQueue::addToWindow(Entry entry) {
    assert(entry.time <= windowEnd_);
    // Repeated hits at one instant would grow the heap without bound.
    if (added_.size() > times_.size() + 64)
        return closeWindow();
    added_.push_back(entry);
    std::push_heap(added_.begin(), added_.end(), isLater);
}

/// The slow path of first(): also looks at the heap, and opens the next window when this one is used up.
Entry EventQueue::firstOfAll() {
    while (!added_.empty() && isStale(added_.front())) {
        std::pop_heap(added_.begin(), added_.end(), isLater);
        added_.pop_back();
    }
    if (next_ < sorted_.size())
        return added_.empty() ? sorted_[next_] : std::min(sorted_[next_], added_.front());
    if (!added_.empty())
        return added_.front();
    if (windowEnd_ < std::numeric_limits<double>::max())
        openWindow();
    return next_ < sorted_.size() ? sorted_[next_] : Entry{};
}

/// Starts the next window, which holds at least the earliest time, if there is any. The windows' length
/// adapts until one holds about a tenth of the bodies.
void EventQueue::openWindow() {
    const double start = std::max(windowEnd_, 0.0);
    closeWindow();
    std::vector<Entry> entries;
    entries.reserve(times_.size() / 6 + 16);
    const auto gatherUpTo = [&](double end) {
        windowEnd_ = end;
        for (std::size_t first = 0; first < times_.size(); first += 64) {
            const std::span some =
                std::span(times_).subspan(first, std::min<std::size_t>(64, times_.size() - first));
            for (std::uint64_t due = dueAmong(some, end); due != 0; due &= due - 1) {
                const auto body = static_cast<Index>(first + static_cast<std::size_t>(std::countr_zero(due)));
                entries.push_back({times_[body], body});
            }
        }
    };
    gatherUpTo(start + windowLength_);
    const double wanted = static_cast<double>(times_.size()) / 10 + 4;
    windowLength_ = std::clamp(
        windowLength_ * std::min(wanted / static_cast<double>(entries.size() + 1), 4.0), 1e-12, 1.0);
    if (entries.empty() && !times_.empty())
        gatherUpTo(std::min(*std::min_element(times_.begin(), times_.end()) + windowLength_,
                            std::numeric_limits<double>::max()));

    double earliest = windowEnd_;
    for (const Entry& entry : entries)
        earliest = std::min(earliest, entry.time);
    sorted_ = sortedByTime(entries, earliest, windowEnd_ - earliest + 1e-15);
}

} // namespace carom
