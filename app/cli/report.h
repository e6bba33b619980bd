#pragma once

#include "cli/commands.h"
#include "findings/finding.h"
#include "lint/baseline.h"

namespace carom::cli {

/// A finding of the baseline that the check looked for and did not find.
struct GoneFinding {
    Baseline::Subject finding;
    double amount = 0;
    bool lacksShape = false;      ///< One of its shapes is no longer in the file.
    std::optional<Contact> now{}; ///< The pair as it is now, if both shapes still exist.
};

/// What `check` found in one file, after the filters and the baseline.
struct Report {
    Path file;
    Scene scene;
    /// Whether the file has keys or values that have no effect.
    bool hasIdleKeys = false;
    bool isBeingAccepted = false; ///< Its findings are for a baseline that is yet to be written.
    Contacts contacts{};
    std::vector<Finding> warnings{}; ///< The findings about single shapes.
    std::size_t collisions = 0;
    std::size_t gaps = 0;
    std::size_t touches = 0; ///< The number of touching pairs, listed or not.
    std::size_t known = 0;   ///< The number of findings left out because the baseline has them.
    std::vector<GoneFinding> gone{};

    const Shape& shape(Index index) const { return scene.shapes[index]; }
    /// Whether the table lists the touching pairs. They are most of a real level's pairs and usually
    /// harmless, so more than ten are only counted, unless touching is a collision.
    bool listsTouches() const {
        return touches <= 10 || scene.settings.collision.touching == Touching::Collide;
    }
    bool isDuplicate(const Contact& contact) const {
        return shape(contact.a).geometry == shape(contact.b).geometry;
    }
};

/// Checks one file. `baseline` may be null; while one is being written, the findings go into it. Throws an
/// Error if the check reached a limit before it found a collision or a gap.
Report checkFile(const Path& file, const CheckArguments& arguments, Baseline* baseline, SelectorUses& uses);

std::string asJson(const Report& report);
std::string asTable(const Report& report);

} // namespace carom::cli
