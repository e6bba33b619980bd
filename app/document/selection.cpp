#include "document/selection.h"

#include "geometry/basics.h"

namespace carom {

void Selection::set(std::vector<Index> shapes) {
    shapes = withoutRepeats(std::move(shapes));
    if (shapes == shapes_ && !isPair_)
        return;
    reset(std::move(shapes));
    vertex_ = 0;
    emit changed();
}

void Selection::setPair(Index a, Index b) {
    shapes_ = {std::min(a, b), std::max(a, b)};
    isPair_ = true;
    emit changed();
}

void Selection::setVertex(std::size_t vertex) {
    if (std::exchange(vertex_, vertex) != vertex)
        emit changed();
}

void Selection::reset(std::vector<Index> shapes) {
    assert(isRising(shapes));
    shapes_ = std::move(shapes);
    isPair_ = false;
}

void Selection::follow(const ShapeMatch& match) {
    for (const Index shape : std::exchange(shapes_, {}))
        if (const std::optional<Index> now = match(shape))
            shapes_.push_back(*now);
    std::ranges::sort(shapes_);
}

} // namespace carom
