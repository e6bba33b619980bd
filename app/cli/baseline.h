#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <tuple>

namespace carom::cli {

/// Findings that are known, so that a check fails only on new ones.
class Baseline {
public:
    struct Finding {
        std::string file;
        std::string kind;
        std::string a;
        std::string b; ///< Empty for a finding about one shape.
        double amount = 0;
    };

    /// An empty baseline that belongs at `path`. Files are named relative to its folder.
    explicit Baseline(std::filesystem::path path) : path_(std::move(path)) {}

    void load();
    /// A slip such as `--write-baseline maps/*.tmx` must not cost the first map.
    void refuseToReplaceOtherFile() const;
    void save() const;
    void add(const Finding& finding) { amounts_[keyOf(finding)] = finding.amount; }
    /// A known finding that has grown by more than `tolerance` is new.
    bool covers(const Finding& finding, double tolerance) const;

private:
    using Key = std::tuple<std::string, std::string, std::string, std::string>;

    Key keyOf(const Finding& finding) const;
    static Key keyOf(const std::string& file, const std::string& kind, const std::string& a,
                     const std::string& b);

    std::filesystem::path path_;
    std::map<Key, double> amounts_;
};

} // namespace carom::cli
