#include "scene/shape_match.h"

#include <algorithm>
#include <unordered_map>

namespace carom {

ShapeMatch::ShapeMatch(const Scene& from, const Scene& to) {
    const auto same = [](const Shape& a, const Shape& b) {
        return a.id == b.id && a.geometry.index() == b.geometry.index();
    };
    if (std::equal(from.shapes.begin(), from.shapes.end(), to.shapes.begin(), to.shapes.end(), same))
        return;
    std::unordered_map<std::string_view, Index> byId;
    for (Index index = 0; index < to.shapes.size(); ++index)
        byId.emplace(to.shapes[index].id, index);
    for (const Shape& shape : from.shapes) {
        const auto found = byId.find(shape.id);
        places_.push_back(found != byId.end() && same(shape, to.shapes[found->second])
                              ? std::optional(found->second)
                              : std::nullopt);
    }
}

Motions ShapeMatch::operator()(Motions motions) const {
    if (places_.empty())
        return motions;
    std::erase_if(motions, [&](const ShapeMotion& one) { return !places_[one.shape]; });
    for (ShapeMotion& one : motions)
        one.shape = *places_[one.shape];
    std::sort(motions.begin(), motions.end(), [](const auto& a, const auto& b) { return a.shape < b.shape; });
    return motions;
}

} // namespace carom
