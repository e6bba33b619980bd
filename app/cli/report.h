#pragma once

#include "scene/findings.h"

namespace carom::cli {

/// Something about one shape.
struct Remark {
    Index shape = 0;
    std::string_view kind; ///< "crossing", "outside" or "zero-size".
};

/// What `check` found in one file, after the filters and the baseline.
struct Report {
    std::string file;
    Scene scene;
    Contacts contacts{};
    std::vector<Remark> warnings{};
    std::size_t collisions = 0;
    std::size_t gaps = 0;
    std::size_t known = 0; ///< Left out because the baseline has them.

    const Shape& shape(Index index) const { return scene.shapes[index]; }
    bool isDuplicate(const Contact& contact) const {
        return shape(contact.a).geometry == shape(contact.b).geometry;
    }
};

inline constexpr std::string_view zeroSize = "zero-size";

std::string asJson(const Report& report);
std::string asTable(const Report& report);

} // namespace carom::cli
