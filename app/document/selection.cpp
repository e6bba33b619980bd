#include "document/selection.h"

#include "geometry/basics.h"

namespace carom {

void Selection::set(std::vector<Index> shapes, std::set<std::string> joints) {
    shapes = withoutRepeats(std::move(shapes));
    if (shapes == shapes_ && joints == joints_ && !isPair_)
        return;
    reset(std::move(shapes), std::move(joints));
    vertex_ = 0;
    emit changed();
}

void Selection::setPair(Index a, Index b) {
    shapes_ = {std::min(a, b), std::max(a, b)};
    joints_.clear();
    isPair_ = true;
    emit changed();
}

void Selection::setVertex(std::size_t vertex) {
    if (std::exchange(vertex_, vertex) != vertex)
        emit changed();
}

void Selection::reset(std::vector<Index> shapes, std::set<std::string> joints) {
    assert(isRising(shapes));
    shapes_ = std::move(shapes);
    joints_ = std::move(joints);
    isPair_ = false;
}

bool Selection::keepJoints(std::span<const Joint> present) {
    std::set<std::string> kept;
    for (const Joint& joint : present)
        if (joints_.contains(joint.id))
            kept.insert(joint.id);
    return std::exchange(joints_, kept).size() != kept.size();
}

void Selection::follow(const ShapeMatch& match) {
    for (const Index shape : std::exchange(shapes_, {}))
        if (const std::optional<Index> now = match(shape))
            shapes_.push_back(*now);
    std::ranges::sort(shapes_);
}

} // namespace carom
