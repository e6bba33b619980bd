#pragma once

#include "scene/ids.h"

#include <QObject>

#include <set>

namespace carom {

/// What the user has selected in the scene that is shown: shapes by their indices, and joints by their ids.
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

    const std::set<std::string>& joints() const { return joints_; }
    /// Whether a shape or a joint is selected.
    bool hasAny() const { return !shapes_.empty() || !joints_.empty(); }

    void set(std::vector<Index> shapes, std::set<std::string> joints = {});
    void setPair(Index a, Index b);
    void setVertex(std::size_t vertex);

    // The functions below are for a change of the scene's lists. They do not emit changed(), since
    // the document reports that change.

    void reset(std::vector<Index> shapes = {}, std::set<std::string> joints = {});
    /// Drops the joints that are not among these. Returns whether there were any.
    bool keepJoints(std::span<const Joint> present);
    void follow(const ShapeMatch& match);

signals:
    void changed();

private:
    std::vector<Index> shapes_;
    std::set<std::string> joints_;
    std::size_t vertex_ = 0;
    bool isPair_ = false;
};

} // namespace carom
