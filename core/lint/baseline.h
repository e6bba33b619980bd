#pragma once

#include <carom/geometry.h>

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace carom {

/// Findings that are known, so that a check fails only on new ones.
class Baseline {
public:
    /// What a finding is, and the ids of its shapes. They may come in either order.
    struct Subject {
        /// `other` is empty for a finding about one shape.
        Subject(std::string_view what, const std::string& one, const std::string& other)
            : kind(what), a(std::max(one, other)), b(std::min(one, other)) {}

        /// Otherwise it is one of `check`'s. The two commands can share a baseline.
        bool isOfLint() const;

        std::string kind;
        std::string a;
        std::string b;

        // clang-tidy 14 takes the 0 in this operator for a null pointer.
        // NOLINTNEXTLINE(modernize-use-nullptr)
        auto operator<=>(const Subject&) const = default;
    };

    /// Where a finding is, and how large.
    struct Extent {
        double amount = 0;           ///< A depth, a gap, a step's height or an opening's width.
        std::optional<Vec2> place{}; ///< Versions 1 and 2 have none.
        Vec2 facing{};               ///< As Finding::facing, for a step.
        std::string high{};          ///< For a step: the id of the solid that stands out.
        double room = 0;             ///< As Opening::room.
        bool ofParts = false; ///< From version 1, where a concave pair's depth is that of its deepest parts.
        /// Version 2 keeps a tile's findings once, under its tileset. Such an entry no longer stands for
        /// these maps, which have been written since.
        std::vector<std::string> except{};
    };

    using Findings = std::multimap<Subject, Extent>;

    /// An empty baseline that belongs at `path`. Files are named relative to its folder.
    explicit Baseline(const std::filesystem::path& path);

    /// Throws an Error if the file is no baseline.
    void load();
    void save() const;
    std::string text() const;

    /// As the baseline names it.
    std::string nameOf(const std::filesystem::path& file) const;
    Findings& findingsOf(const std::filesystem::path& file) { return files_[nameOf(file)]; }
    /// Before one command's findings in a file are written anew. Those of other files stay.
    void forget(const std::filesystem::path& file, bool ofLint);

private:
    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::map<std::string, Findings> files_;
};

/// Whether a finding at `place` is where a known one was: within 2 px of that, beyond its size. Some
/// findings, such as a crack, have no one point of their own. For those, `shapes` are given, and the place
/// may also have moved along them. `pixel` is the length of one.
bool isAt(const Baseline::Extent& known, Vec2 place, std::span<const Geometry* const> shapes, double pixel);

} // namespace carom
