#include "support/map_edits.h"

#include "editing/transform.h"
#include "formats/tiled/patcher.h"
#include "geometry/congruence.h"
#include "geometry/shapes.h"

#include <carom/error.h>
#include <carom/scene_file.h>

#include <random>

namespace carom::test {
namespace {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    /// From -16 to 16: whole numbers, quarters and long fractions alike.
    double number() {
        return std::array{1.0, 0.25, 1 / 7.0}[below(3)] * (static_cast<double>(below(33)) - 16);
    }
    Vec2 offset() { return {number(), number()}; }

private:
    std::mt19937_64 engine_;
};

Geometry randomShape(Dice& dice) {
    const Vec2 at = dice.offset() * 8;
    const double size = std::abs(dice.number()) + 1;
    const std::array<Geometry, 6> shapes{Rect{at.x, at.y, size, 9, dice.number()},
                                         Circle{at, size},
                                         Point{at},
                                         Polygon{{at, at + Vec2{size, 0}, at + Vec2{3, 7}}},
                                         Polyline{{at, at + Vec2{size, 2}}},
                                         Capsule{at, at + Vec2{size, 5}, 3}};
    return shapes[dice.below(shapes.size())];
}

void changeAtRandom(Shape& shape, const Scene& scene, Dice& dice) {
    const TurnedBox frame = frameAround({&shape.geometry, 1});
    std::vector<Vec2> vertices = verticesOf(shape.geometry);
    switch (dice.below(7)) {
    case 0:
        shape.geometry = turnedAbout(shape.geometry, centreOf(frame.box),
                                     std::array{90.0, 15.0, dice.number()}[dice.below(3)]);
        break;
    case 1:
        shape.geometry = resized(shape.geometry, frame,
                                 {{1, 1}, frame.at({1, 1}) + Vec2{0.3, 0.7} * (std::abs(dice.number()) + 1)});
        break;
    case 2:
        if (vertices.size() > 2)
            vertices.insert(vertices.begin() + 1, vertices[0] + dice.offset());
        if (!vertices.empty())
            vertices[dice.below(vertices.size())] += dice.offset();
        shape.geometry = withVertices(shape.geometry, vertices);
        break;
    case 3:
        if (vertices.size() > 3)
            vertices.pop_back();
        shape.geometry = mirrored(withVertices(shape.geometry, vertices), 0, centreOf(frame.box));
        break;
    case 4:
        shape.name = shape.id.find('(') == std::string::npos ? "<a> & \"b\" 'é' 墙" : shape.name;
        break;
    case 5:
        shape.layer = dice.below(3) == 0 || scene.settings.layers.empty()
                          ? "new & <layer>"
                          : scene.settings.layers[dice.below(scene.settings.layers.size())].name;
        break;
    default:
        shape.geometry = translated(shape.geometry, dice.offset());
    }
}

/// A file holds an object's place relative to its layer, so a shape near the origin on a layer with a huge
/// offset is stored in huge numbers. This is a few steps of a double at the greatest offset.
double roundingInFilesOf(const TileMap& map) {
    double offset = 0;
    for (const auto& layer : map.layers)
        offset = std::max(offset, length(layer.offset));
    return 4 * std::numeric_limits<double>::epsilon() * offset;
}

/// An ellipse is cut into edges anew each time it is read, so it only comes back within the reader's
/// flatness.
bool isAlike(const Geometry& a, const Geometry& b, double rounding) {
    const Box box = bounds(a);
    const bool isCurve = std::max(countVertices(a), countVertices(b)) >= 6 &&
                         (countVertices(a) != countVertices(b) || countVertices(a) % 2 == 0);
    const double slack = 1e-6 + noiseAt(box) + rounding;
    const auto boundsAgree = [&](double within) {
        return length(box.min - bounds(b).min) <= within && length(box.max - bounds(b).max) <= within;
    };
    const auto isWithin = [&](const Geometry& some, const Geometry& all) {
        const std::vector<Vec2> others = keyPointsOf(all);
        return std::ranges::all_of(keyPointsOf(some), [&](Vec2 point) {
            return std::ranges::any_of(others, [&](Vec2 other) { return length(point - other) <= slack; });
        });
    };
    const auto liesOn = [&](const Geometry& some, const Geometry& all) {
        return countVertices(some) == 0 || std::ranges::all_of(verticesOf(some), [&](Vec2 point) {
                   return std::abs(separation(all, Point{point}).distance) <= 4 * mapFlatness;
               });
    };
    return (boundsAgree(slack) && isWithin(a, b) && isWithin(b, a)) ||
           (isCurve && boundsAgree(6 * mapFlatness) && liesOn(a, b) && liesOn(b, a));
}

} // namespace

EditedMap::EditedMap(std::shared_ptr<const tiled::Map> opened, const LevelRules& rules)
    : map(std::move(opened)), links(tiled::modelOf(map)), state{links.resolved({rules})},
      scene(links.open(state.rules, sites)) {}

void EditedMap::editAtRandom(std::uint64_t seed, int count) {
    Dice dice(seed);
    for (int step = 0; step < count; ++step) {
        const std::size_t kind = scene.shapes.empty() ? 0 : dice.below(8);
        Edit edit;
        if (kind == 0) {
            edit = addition(scene, {{"", randomShape(dice), dice.below(2) == 0 ? "" : "added"}});
        } else if (const auto index = static_cast<Index>(dice.below(scene.shapes.size())); kind == 1) {
            edit.removed = {index};
        } else if (Shape copy = scene.shapes[index]; kind == 2 && copy.tile.empty()) {
            copy.geometry = translated(copy.geometry, dice.offset());
            edit = addition(scene, {copy});
        } else {
            edit.replaced = {{index, scene.shapes[index]}};
            changeAtRandom(edit.replaced[0].shape, scene, dice);
        }
        try {
            LevelState next = state;
            edit = links.completed(scene, sites, next, std::move(edit));
            validate(scene, edit);
            state = next;
        } catch (const Error&) {
            continue; // The editor refuses it too.
        }
        apply(scene, std::move(edit));
        sites = links.sitesOf(scene);
    }
}

std::vector<FileChange> EditedMap::patches(SavedIds* ids) const {
    tiled::Patcher patcher;
    SavedIds given = patcher.add(*map, changesIn(links.levelOf(scene, sites, state), scene));
    if (ids)
        *ids = std::move(given);
    return patcher.finish();
}

std::string differenceBetween(const EditedMap& edited, const Scene& reopened, double allowance) {
    const double rounding = allowance + roundingInFilesOf(edited.map->model);
    std::vector<Shape> left = reopened.shapes;
    for (const Shape& shape : edited.scene.shapes) {
        const auto same = std::ranges::find_if(left, [&](const Shape& other) {
            return std::tie(shape.name, shape.layer, shape.tile, shape.sensor) ==
                       std::tie(other.name, other.layer, other.tile, other.sensor) &&
                   (shape.geometry == other.geometry || isAlike(shape.geometry, other.geometry, rounding));
        });
        if (same == left.end()) {
            Scene lost;
            lost.shapes.push_back(shape);
            const std::string text = formatScene(lost);
            return "lost: " + text.substr(text.find("\"shapes\""));
        }
        left.erase(same);
    }
    return left.empty() ? "" : "gained: " + left[0].id;
}

} // namespace carom::test
