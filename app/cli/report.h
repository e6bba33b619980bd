#pragma once

#include "cli/baseline.h"
#include "scene/findings.h"

namespace carom::cli {

/// Something about one shape.
struct Remark {
    Index shape = 0;
    std::string_view kind; ///< "crossing", "outside", "zero-size" or "self-crossing".
};

/// A finding of the baseline that the check looked for and did not find.
struct GoneFinding {
    Baseline::Finding finding;
    double amount = 0;
    bool lacksShape = false;      ///< One of its shapes is no longer in the file.
    std::optional<Contact> now{}; ///< For a pair whose shapes both are.
};

/// What `check` found in one file, after the filters and the baseline.
struct Report {
    std::string file;
    Scene scene;
    Contacts contacts{};
    std::vector<Remark> warnings{};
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

inline constexpr std::string_view zeroSizeKind = "zero-size";
inline constexpr std::string_view selfCrossingKind = "self-crossing";

std::string asJson(const Report& report);
std::string asTable(const Report& report);

} // namespace carom::cli
