#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace carom {

/// Findings that are known, so that a check fails only on new ones.
class Baseline {
public:
    /// A finding as it is kept, by its shapes' ids. They may come in either order.
    struct Entry {
        /// `other` is empty for a finding about one shape.
        Entry(std::string_view what, const std::string& one, const std::string& other)
            : kind(what), a(std::max(one, other)), b(std::min(one, other)) {}

        std::string kind;
        std::string a;
        std::string b;

        // clang-tidy 14 takes the 0 in this operator for a null pointer.
        // NOLINTNEXTLINE(modernize-use-nullptr)
        auto operator<=>(const Entry&) const = default;
    };
    /// The findings of one file, each with its depth or gap.
    using Amounts = std::map<Entry, double>;

    /// An empty baseline that belongs at `path`. Files are named relative to its folder.
    explicit Baseline(std::filesystem::path path) : path_(std::move(path)) {}

    void load();
    /// Throws unless the file is absent, empty or a baseline. `--write-baseline maps/*.tmx` must not replace
    /// a map.
    void refuseToReplaceOtherFile() const;
    void save() const;
    std::string text() const;

    /// In version 1, the depth of a concave pair is only that of its deepest parts.
    bool hasDepthsOfParts() const { return version_ == 1; }
    Amounts& findingsOf(const std::string& file);

private:
    static constexpr double newestVersion = 2;

    std::filesystem::path path_;
    double version_ = newestVersion;
    std::map<std::string, Amounts> files_;
};

} // namespace carom
