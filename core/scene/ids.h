#pragma once

#include "scene/body.h"

#include <algorithm>

namespace carom {

/// Gives an id such as "rect3" to each of `shapes` that has none, or has one that `existing` uses.
void assignIds(std::span<Shape> shapes, std::span<const Shape> existing = {});

/// The first shape whose id an earlier one has. Empty ids are passed over.
std::optional<std::size_t> findRepeatedId(std::span<const Shape> shapes);

/// Maps the indices of a scene's shapes to their indices in an edited scene. Two shapes match if they have
/// the same id, the same kind of geometry and the same BodyType.
class ShapeMatch {
public:
    /// The identity: each shape keeps its index.
    ShapeMatch() = default;
    ShapeMatch(const Scene& from, const Scene& to);

    /// A shape's index in the edited scene. Empty if that scene lacks it.
    std::optional<Index> operator()(Index shape) const {
        return isIdentity_ ? shape : shape < places_.size() ? places_[shape] : std::nullopt;
    }
    /// Whether both scenes have the same shapes, in the same order.
    bool isIdentity() const { return isIdentity_; }
    /// Converts a list of records with a member `shape`, such as poses, to the edited scene's indices and
    /// order. The records of shapes that it lacks are dropped.
    template <class OfShape>
    std::vector<OfShape> operator()(std::vector<OfShape> list) const {
        if (isIdentity_)
            return list;
        std::erase_if(list, [&](const OfShape& one) { return !places_[one.shape]; });
        for (OfShape& one : list)
            one.shape = *places_[one.shape];
        std::ranges::sort(list, {}, &OfShape::shape);
        return list;
    }

private:
    std::vector<std::optional<Index>> places_;
    bool isIdentity_ = true;
};

} // namespace carom
