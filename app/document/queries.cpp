#include "document/queries.h"

#include "editing/body_edits.h"
#include "geometry/nearest_parts.h"

namespace carom {

std::vector<Index> shapesAt(const ShownScene& shown, Vec2 point, double reach) {
    std::vector<Index> hits = shown.seenIn(boxAround(point, reach));
    const auto distance = [&](Index shape) {
        return separation(shown.geometry(shape), Point{point}).distance;
    };
    std::erase_if(hits, [&](Index shape) { return shown.look(shape).locked || distance(shape) > reach; });
    std::reverse(hits.begin(), hits.end());
    // Shapes under the pointer come before those that are only near it. A line or a very thin shape counts as
    // under it, since it cannot be hit exactly.
    std::stable_partition(hits.begin(), hits.end(), [&](Index shape) {
        const Geometry geometry = shown.geometry(shape);
        const Vec2 size = sizeOf(bounds(geometry));
        return distance(shape) <= 0 || std::min(size.x, size.y) < reach ||
               std::holds_alternative<Polyline>(geometry);
    });
    return hits;
}

std::vector<Index> shapesIn(const ShownScene& shown, const Box& box) {
    std::vector<Index> hits = shown.seenIn(box);
    std::erase_if(hits, [&](Index shape) {
        return shown.look(shape).locked || nearestParts(rectOf(box), shown.geometry(shape)).distance > 0;
    });
    return hits;
}

std::vector<Index> movableSelection(const Document& document) {
    std::vector<Index> shapes = document.selection().shapes();
    std::erase_if(shapes, [&](Index shape) {
        return document.shown().look(shape).locked || !document.shown().isSeen(shape);
    });
    return shapes;
}

std::optional<BodyType> selectedBodyType(const Document& document) {
    const std::vector<Index>& shapes = document.selection().shapes();
    const auto typeAt = [&](Index shape) { return bodyTypeOf(document.scene().shapes[shape]); };
    if (shapes.empty() ||
        std::ranges::any_of(shapes, [&](Index shape) { return typeAt(shape) != typeAt(shapes[0]); }))
        return std::nullopt;
    return typeAt(shapes[0]);
}

std::vector<Index> shapesThatCanFall(const Document& document) {
    std::vector<Index> shapes;
    for (Index shape = 0; shape < document.shown().size() && !document.isMap(); ++shape)
        if (const Look& look = document.shown().look(shape);
            look.visible && !look.locked &&
            canFall(document.scene().shapes[shape], document.settings().world))
            shapes.push_back(shape);
    return shapes;
}

bool bodiesOnlyFloat(const Document& document) {
    const ShownScene& shown = document.shown();
    const auto starts = [](const MovingShape& one) {
        return one.start.velocity != Vec2{} || one.start.spin != 0;
    };
    const auto isDriven = [&](Index shape) { return shown.look(shape).kind == Look::Kind::Driven; };
    const auto runs = [](const Joint& joint) {
        return joint.motor && joint.motor->key.empty() && joint.motor->reverseKey.empty();
    };
    return !shown.isInRun() && std::ranges::none_of(document.settings().joints, runs) &&
           shown.elasticEnergy(document.scene()).value_or(0) == 0 &&
           document.settings().simulation.gravity == Vec2{} && document.settings().input.empty() &&
           shown.needsBodyEngine() && std::ranges::none_of(shown.freeShapes(), starts) &&
           std::ranges::none_of(shown.specialShapes(), isDriven);
}

std::vector<Shape> shownShapes(const Document& document, std::span<const Index> shapes) {
    return listOf(shapes, [&](Index shape) { return document.shownShape(shape); });
}

std::vector<Geometry> geometriesOf(const ShownScene& shown, std::span<const Index> shapes) {
    return listOf(shapes, [&](Index shape) { return shown.geometry(shape); });
}

std::vector<Rare<Drive>> drivesOf(const Document& document, std::span<const Index> shapes) {
    return listOf(shapes, [&](Index shape) {
        return document.scene().shapes[shape].drive ? document.shownShape(shape).drive : Rare<Drive>{};
    });
}

std::vector<Rare<RigidBody>> bodiesOf(const Document& document, std::span<const Index> shapes) {
    return listOf(shapes, [&](Index shape) {
        return document.scene().shapes[shape].body ? document.shownShape(shape).body : Rare<RigidBody>{};
    });
}

Box boundsOf(const ShownScene& shown, std::span<const Index> shapes) {
    Box all = emptyBox;
    for (const Index shape : shapes)
        all = merged(all, bounds(shown.geometry(shape)));
    return all;
}

double toleranceAround(const Document& document, std::span<const Index> shapes) {
    double rounding = 0;
    for (const Index shape : shapes)
        rounding = std::max(rounding, length(document.scene().shapes[shape].rounding));
    return document.settings().collision.tolerance + 2 * rounding;
}

Surroundings surroundingsOf(const ShownScene& shown, std::span<const Index> movers) {
    assert(isRising(movers));
    return [&shown, movers](std::size_t mover, const Box& area) {
        std::vector<Geometry> others;
        const LiveContacts& contacts = shown.contacts();
        contacts.finder().forEachIn(area, [&](Index other) {
            if (shown.isSeen(other) && !shown.look(other).sensor &&
                contacts.finder().mayPair(movers[mover], other) &&
                !std::binary_search(movers.begin(), movers.end(), other))
                others.push_back(contacts.geometry(other));
            return true;
        });
        return others;
    };
}

} // namespace carom
