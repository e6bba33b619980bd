#pragma once

#include "scene/ids.h"

#include <QObject>

namespace carom {

/// The shapes that the user has selected, as indices into the scene that is shown.
class Selection : public QObject {
    Q_OBJECT
public:
    /// The selected shapes, in rising order.
    const std::vector<Index>& shapes() const { return shapes_; }
    bool empty() const { return shapes_.empty(); }
    std::size_t size() const { return shapes_.size(); }
    Index operator[](std::size_t rank) const { return shapes_[rank]; }
    bool contains(Index shape) const { return std::ranges::binary_search(shapes_, shape); }
    /// Whether two shapes are selected as a pair to look at. Unlike a group, they are dragged one at a time.
    bool isPair() const { return isPair_ && shapes_.size() == 2; }
    /// The vertex that the Properties panel shows when one shape is selected. It may be past the shape's last
    /// vertex.
    std::size_t vertex() const { return vertex_; }

    void set(std::vector<Index> shapes);
    void setPair(Index a, Index b);
    void setVertex(std::size_t vertex);

    // reset() and follow() are for a change of the scene's list of shapes. They do not emit changed(), since
    // the document reports that change.

    void reset(std::vector<Index> shapes = {});
    void follow(const ShapeMatch& match);

signals:
    void changed();

private:
    std::vector<Index> shapes_;
    std::size_t vertex_ = 0;
    bool isPair_ = false;
};

} // namespace carom
