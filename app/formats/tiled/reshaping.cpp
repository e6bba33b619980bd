#include "formats/tiled/reshaping.h"

#include "geometry/congruence.h"
#include "geometry/shapes.h"

#include <QString>

namespace carom::tiled {
namespace {

Vec2 withSixDigits(Vec2 point) {
    // Nine decimals first, so that a zero with a rounding error is zero.
    const auto rounded = [](double value) {
        return QString::number(std::rint(value * 1e9) / 1e9, 'g', 6).toDouble();
    };
    return {rounded(point.x), rounded(point.y)};
}

/// The element that Tiled would write for a form.
Node elementOf(const ObjectForm& form, const Node& like) {
    const Vec2 corner = withSixDigits(form.corner);
    const Vec2 size = withSixDigits(form.size);
    Node node{.name = "object", .file = like.file, .line = like.line, .isXml = true};
    node.attributes = {{"x", concat(corner.x)},
                       {"y", concat(corner.y)},
                       {"width", concat(size.x)},
                       {"height", concat(size.y)},
                       {"rotation", concat(form.rotation)}};
    std::string points;
    for (const Vec2 point : form.points)
        appendAll(points, withSixDigits(point).x, ",", withSixDigits(point).y, " ");
    if (!form.marker.empty())
        node.children.push_back(
            {std::string(form.marker), like.file, like.line, {{"points", points}}, {}, {}, true});
    return node;
}

} // namespace

ObjectForm presentFormOf(const Object& object) {
    const bool isPath = object.outline && countVertices(*object.outline) > 0;
    return {object.place.offset, object.size, object.marker, object.rotation,
            isPath ? verticesOf(*object.outline) : std::vector<Vec2>{}};
}

std::optional<ObjectForm> movedForm(const ObjectForm& form, const std::optional<Affine>& motion) {
    const Affine axes = Affine::turn(form.rotation).then(motion.value_or(Affine{}));
    if (!motion || cross(axes.x, axes.y) <= 0 || std::abs(dot(axes.x, axes.y)) > 1e-7 * cross(axes.x, axes.y))
        return std::nullopt;
    return ObjectForm{(*motion)(form.corner),
                      {form.size.x * length(axes.x), form.size.y * length(axes.y)},
                      form.marker,
                      form.rotation + degreesBetween(direction(form.rotation), axes.x),
                      form.points};
}

ObjectForm reshapedForm(const Object& object, const MapChanges::Reshaping& change) {
    const ObjectForm old = presentFormOf(object);
    const Geometry& after = *change.after;
    if (const std::optional<ObjectForm> moved = movedForm(old, rigidMotionBetween(change.before, after)))
        return *moved;
    // An ellipse is a polygon in the scene. It is saved as an ellipse as long as that polygon was only moved,
    // rotated or stretched along its axes.
    if (object.marker == "ellipse" && countVertices(after) > 0)
        if (const std::optional<ObjectForm> stretched = movedForm(old, affineBetween(change.before, after)))
            return *stretched;
    ObjectForm form = formOf(after);
    if (old.points.empty() || form.points.empty())
        return form;
    // A path keeps its rotation, and its corner too unless that was at a first vertex that has moved.
    const Vec2 corner = old.points[0] == Vec2{} ? form.corner : old.corner;
    const Affine back = Affine::turn(old.rotation).then(Affine::shift(corner)).inverse();
    return {corner, old.size, form.marker, old.rotation, listOf(verticesOf(after), back)};
}

Written withDigitsOfFile(const Map& map, const Site& site, const MovedObjects& moved, const Geometry& from,
                         const Geometry& to) {
    const Part& part = map.model.parts[site.part];
    // Replaces this object's share, `old`, of the part's rounding by `fresh`. The reader rounded the part's
    // total up by at most 1%, which is taken off first.
    const auto roundingWith = [&](Vec2 old, Vec2 fresh) {
        const Vec2 others = part.rounding / 1.01 - old;
        return Vec2{std::max(others.x, 0.0), std::max(others.y, 0.0)} + fresh;
    };
    if (part.traits.kind == Traits::Kind::TileObject) {
        const Object& object = *map.entities[part.entity].object;
        const std::optional<Affine> motion = rigidMotionBetween(from, to);
        const Vec2 offset = map.model.layers[entityAt(map.model, site).layer].offset;
        const Affine sofar =
            moved.contains(part.entity) ? moved.at(part.entity).value_or(Affine{}) : Affine{};
        const Vec2 place = sofar.then(motion.value_or(Affine{}))(object.place.offset + offset) - offset;
        if (!motion || !object.node->isXml)
            return {to, part.rounding};
        const auto roundingAt = [&](Vec2 point) {
            return Vec2{object.node->roundingOf(point.x), object.node->roundingOf(point.y)};
        };
        return {translated(to, withSixDigits(place) - place),
                roundingWith(roundingAt(object.place.offset), roundingAt(withSixDigits(place)))};
    }
    if (part.source == noIndex || !map.sources[part.source].node->isXml)
        return {to, part.rounding};
    const Object& object = map.sources[part.source];
    const Affine frame = frameAt(map.model, site);
    const auto inFile = [&](const Geometry& geometry) {
        return transformed(geometry, frame.inverse(), mapFlatness);
    };
    const Node element =
        elementOf(reshapedForm(object, {inFile(geometryAt(map.model, site)), inFile(to)}), *object.node);
    const Object written = TilesetCache().objectOf(element, map.root);
    return {transformed(*written.outline, written.stretch.then(written.place).then(frame), mapFlatness),
            roundingWith(roundingAfter(frame, object.rounding), roundingAfter(frame, written.rounding))};
}

} // namespace carom::tiled
