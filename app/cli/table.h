#pragma once

// Output for people.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

/// A number as text, rounded to six significant digits.
std::string rounded(double number);
/// A count with its noun, such as "1 ball" or "2 balls".
std::string counted(std::uint64_t count, std::string_view noun);

/// Aligned columns under a heading row. Rows past the first 50 are only counted.
class Table {
public:
    explicit Table(std::vector<std::string> heading) : rows_{std::move(heading)} {}

    template <class MakeRow>
    void add(MakeRow makeRow) {
        if (++count_ <= maxRows)
            rows_.push_back(makeRow());
    }

    /// The table as text. Empty if no row was added.
    std::string text() const;

private:
    static constexpr std::size_t maxRows = 50;
    std::vector<std::vector<std::string>> rows_;
    std::size_t count_ = 0;
};

} // namespace carom::cli
