#include "simulation/joints/series.h"

namespace carom::bodies {
namespace {

/// Bisection. A function whose second derivative is at most B in size dips no more than B w² / 8 below the
/// chord over a stretch of the width w, so most stretches are cleared without looking inside.
class FallSearch {
public:
    FallSearch(const Series<double>& series, double level) : series_(series), level_(level) {}

    double heightAt(double time) const { return jetAt(series_, time).value - level_; }

    /// The height at `from` must not be negative.
    double between(double from, double heightFrom, double to, double heightTo) {
        if (std::min(heightFrom, heightTo) >= boundOn(series_, 2, to) * square(to - from) / 8)
            return infinity;
        const double middle = (from + to) / 2;
        if (to - from <= timeNoise || middle == from || middle == to)
            return heightTo < 0 ? to : infinity;
        if (--halvingsLeft_ < 0) // The series only just clears the level. The next step looks again.
            return middle;
        const double height = heightAt(middle);
        const double first = between(from, heightFrom, middle, height);
        return first < infinity || height < 0 ? std::min(first, middle)
                                              : between(middle, height, to, heightTo);
    }

private:
    static constexpr double timeNoise = 1e-17; ///< Seconds.

    const Series<double>& series_;
    double level_;
    int halvingsLeft_ = 1000;
};

} // namespace

double boundOn(const Series<double>& series, std::size_t derivative, double time) {
    double bound = 0;
    for (std::size_t k = seriesOrder + 1; k-- > derivative;) {
        std::size_t factor = 1;
        for (std::size_t taken = 0; taken < derivative; ++taken)
            factor *= k - taken;
        bound = bound * time + static_cast<double>(factor) * std::abs(series[k]);
    }
    return bound;
}

double timeBelow(const Series<double>& series, double level, double until) {
    FallSearch search(series, level);
    const double height = series[0] - level;
    return height < 0 ? 0 : search.between(0, height, until, search.heightAt(until));
}

} // namespace carom::bodies
