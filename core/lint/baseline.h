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
    /// Identifies a finding: the name of its rule, and the ids of its shapes, which may be given in either
    /// order.
    struct Subject {
        /// `other` is empty for a finding about one shape.
        Subject(std::string_view what, const std::string& one, const std::string& other)
            : kind(what), a(std::max(one, other)), b(std::min(one, other)) {}

        /// Whether this is a finding of `lint`, and not of `check`. The two commands can share a baseline.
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
        double amount = 0;           ///< A length: a depth, a gap, a step's height or an opening's width.
        std::optional<Vec2> place{}; ///< Empty in entries of format versions 1 and 2.
        Vec2 facing{};               ///< As Finding::facing, for a step.
        std::string high{};          ///< For a step: the id of the solid that stands out.
        double room = 0;             ///< As Opening::room.
        /// The entry is from format version 1, where a concave pair's depth is that of its deepest convex
        /// parts.
        bool ofParts = false;
        /// Format version 2 keeps a tile's findings once, under its tileset. Such an entry no longer applies
        /// to the maps named here, whose own entries have been written since.
        std::vector<std::string> except{};
    };

    using Findings = std::multimap<Subject, Extent>;

    /// An empty baseline that belongs at `path`. Files are named relative to its folder.
    explicit Baseline(const std::filesystem::path& path);

    /// Reads the baseline's file. Throws an Error if that is not a baseline.
    void load();
    void save() const;
    std::string text() const;

    /// The name under which the baseline lists a file: its path relative to the baseline's folder.
    std::string nameOf(const std::filesystem::path& file) const;
    Findings& findingsOf(const std::filesystem::path& file) { return files_[nameOf(file)]; }
    /// Removes one file's entries of `lint` (if `ofLint`) or else of `check`, so that they can be written
    /// anew. Other files' entries stay.
    void forget(const std::filesystem::path& file, bool ofLint);

private:
    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::map<std::string, Findings> files_;
};

/// The baseline in a file, or an empty one if there is no such file. Throws an Error if the file is no
/// baseline.
Baseline baselineAt(const std::filesystem::path& path);

/// Whether a finding at `place` is where a known one was: no farther from it than 2 px plus the known size.
/// Some findings, such as a crack, have no single point of their own. For those, `shapes` are given, and the
/// place may also have moved along them. `pixel` is the length of one pixel in the level's unit.
bool isAt(const Baseline::Extent& known, Vec2 place, std::span<const Geometry* const> shapes, double pixel);

} // namespace carom
