#pragma once

#include "lint/baseline.h"
#include "lint/lint.h"

namespace carom {

/// Lint's faults in a baseline. Those of a tile are kept once, under its tileset's file, so they hold for any
/// number of placements in any map. They are new again if the shape strays farther from its pixels. Any other
/// is new again if it grows.
class AcceptedFaults {
public:
    /// `file` is the level's. `scene` has the ids of the colliders that are from no map, and may be null if
    /// there is none.
    AcceptedFaults(Baseline& baseline, const Level& level, std::string file, const Scene* scene)
        : baseline_(baseline), level_(level), file_(std::move(file)), scene_(scene) {}

    bool has(const Fault& fault);
    void add(const Fault& fault);

private:
    struct Record {
        Baseline::Amounts& findings;
        std::string a;
        std::string b;
        double amount = 0;
    };

    Record recordOf(const Fault& fault);

    Baseline& baseline_;
    const Level& level_;
    std::string file_;
    const Scene* scene_;
    std::map<Index, Baseline::Amounts*> files_; ///< By their places in the map's list.
};

/// The ids of a fault's colliders, the one to blame first. `scene` is as above.
std::vector<std::string> idsOf(const Fault& fault, const Level& level, const Scene* scene);

} // namespace carom
