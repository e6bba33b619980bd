#pragma once

#include "lint/baseline.h"
#include "lint/lint.h"

#include <set>

namespace carom {

/// One level's faults in a baseline. An entry accepts one fault, at its place and up to its size.
class AcceptedFaults {
public:
    /// `file` is the level's. `scene` has the ids of the colliders that are from no map, and may be null if
    /// there is none.
    AcceptedFaults(Baseline& baseline, const Level& level, std::filesystem::path file, const Scene* scene)
        : baseline_(baseline), own_(baseline.findingsOf(file)), level_(level), file_(std::move(file)),
          scene_(scene) {}

    /// For a step or a crack.
    bool has(const Fault& seam);
    /// Takes the accepted faults out of a result, and returns their number. It adds each accepted step or
    /// crack that has grown too large for lint to find.
    std::size_t sift(LintResult& result);

    /// Accepts one of a result's faults, in place of any entry for the same fault.
    void add(const Fault& fault, const LintResult& result);
    /// In place of all that the baseline has of this level.
    void replaceAll(const LintResult& result);

private:
    using Entry = Baseline::Findings::iterator;
    using Taken = std::set<const Baseline::Extent*>;

    Baseline::Subject subjectOf(const Fault& fault) const;
    /// As Baseline::Extent::high.
    std::string highOf(const Fault& step) const;
    /// The nearest entry that is at the fault's place, whatever its size.
    std::optional<Entry> entryAt(const Fault& fault, const Taken& taken) const;
    bool takes(const Fault& fault, Taken& taken);
    bool takesAsTile(const Fault& fault, Taken& taken);
    /// For a crack that is accepted at its own place: the same, at another that no entry accepts.
    std::optional<Fault> newPlaceOf(const Fault& crack, const LintResult& result, Taken& taken);
    /// An opening of the leak that no entry accepts.
    std::optional<Vec2> newOpening(const Fault& fault, const Leak& leak) const;
    void addOutgrown(const Taken& taken, std::vector<Fault>& faults) const;
    void insert(const Fault& fault, const LintResult& result);

    Baseline& baseline_;
    Baseline::Findings& own_;
    const Level& level_;
    std::filesystem::path file_;
    const Scene* scene_;
    std::map<Index, Baseline::Findings*> tilesets_; ///< By their places in the map's list of files.
};

/// The ids of a fault's colliders, the one to blame first. `scene` is as above.
std::vector<std::string> idsOf(const Fault& fault, const Level& level, const Scene* scene);

} // namespace carom
