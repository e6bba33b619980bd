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
    std::optional<Contact> now{}; ///< For a pair whose shapes both are.
};

/// What `check` found in one file, after the filters and the baseline.
struct Report {
    std::string file;
    Scene scene;
    bool hasIdleKeys = false;
    bool isBeingAccepted = false; ///< Its findings are for a baseline that is yet to be written.
    Contacts contacts{};
    std::vector<Finding> warnings{}; ///< Of the rules about one shape.
    std::size_t collisions = 0;
    std::size_t gaps = 0;
    std::size_t touches = 0; ///< Listed or not.
    std::size_t known = 0;   ///< Left out because the baseline has them.
    std::vector<GoneFinding> gone{};

    const Shape& shape(Index index) const { return scene.shapes[index]; }
    /// Touches are most pairs of a real level and no fault, so the table only counts a long run of them.
    bool listsTouches() const {
        return touches <= 10 || scene.settings.collision.touching == Touching::Collide;
    }
    bool isDuplicate(const Contact& contact) const {
        return shape(contact.a).geometry == shape(contact.b).geometry;
    }
};

/// Checks one file. `baseline` may be null; while one is being written, the findings go into it. Throws an
/// Error if the check could neither finish nor find a fault.
Report checkFile(const std::string& file, const CheckArguments& arguments, Baseline* baseline,
                 SelectorUses& uses);

std::string asJson(const Report& report);
std::string asTable(const Report& report);

} // namespace carom::cli
