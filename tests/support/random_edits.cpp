#include "support/random_edits.h"

#include "editing/arrange.h"
#include "support/random_scenes.h"
#include "text/text.h"

namespace carom::test {
namespace {

Shape randomTile(Random& random) {
    const Vec2 at{10 * std::floor(random.between(0, 30)), 10 * std::floor(random.between(0, 30))};
    const std::uint64_t kind = random.next() % 30;
    Shape shape{"", Rect{at.x, at.y, kind == 0 ? 9.5 : 10, 10}};
    if (kind == 1)
        shape.geometry = randomObstacle(random, at, 15);
    if (kind == 2 || kind == 3)
        shape.geometry = Ball{at + Vec2{5, 5}, 5};
    if (kind == 4)
        shape.rounding = {0.6, 0};
    if (kind == 5)
        shape.friction = 0.5;
    if (random.next() % 4 == 0)
        shape.layer = "ghosts";
    return shape;
}

} // namespace

std::vector<Index> someOf(Random& random, std::size_t count, std::size_t chosen) {
    std::set<Index> indices;
    while (indices.size() < std::min(chosen, count))
        indices.insert(static_cast<Index>(random.next() % count));
    return {indices.begin(), indices.end()};
}

Scene tiledScene(Random& random, int count) {
    Scene scene;
    scene.settings.world = {0, 0, 295, 300};
    scene.settings.layers = {{.name = "ghosts", .ignores = {"ghosts"}}};
    std::vector<Shape> shapes(static_cast<std::size_t>(count));
    std::ranges::generate(shapes, [&] { return randomTile(random); });
    apply(scene, addition(scene, std::move(shapes)));
    return scene;
}

Edit randomEdit(Random& random, const Scene& scene) {
    const std::size_t count = random.next() % 8 == 0 ? scene.shapes.size() / 10 : 1 + random.next() % 3;
    const std::vector<Index> chosen = someOf(random, scene.shapes.size(), count);
    switch (random.next() % 6) {
    case 0:
        return addition(scene, listOf(chosen, [&](Index) { return randomTile(random); }));
    case 1:
        return addition(scene, listOf(chosen, [&](Index shape) { return scene.shapes[shape]; }));
    case 2:
    case 3:
        return {.removed = chosen};
    case 4:
        return reordering(scene, chosen, static_cast<Reorder>(random.next() % 4));
    default:
        return {.replaced = listOf(chosen, [&](Index index) {
                    Shape shape = scene.shapes[index];
                    shape.geometry = translated(shape.geometry, {10 * std::floor(random.between(-2, 3)), 0});
                    return IndexedShape{index, shape};
                })};
    }
}

std::string differenceBetween(const LiveContacts& live, const LiveContacts& anew) {
    const Contacts& own = live.contacts();
    if (own.truncated != anew.contacts().truncated || own.missesFindings != anew.contacts().missesFindings)
        return "whether the list is whole";
    for (Index shape = 0; shape < anew.finder().size(); ++shape)
        if (live.relationOf(shape) != anew.relationOf(shape))
            return concat("the relation of shape ", shape);
    const auto keyOf = [](const std::pair<const Index, Finding>& entry) {
        return std::tuple(entry.first, entry.second.shape, entry.second.rule, entry.second.place);
    };
    if (listOf(live.findings(), keyOf) != listOf(anew.findings(), keyOf))
        return "the findings";
    for (const Relation kind : {Relation::Overlapping, Relation::Apart, Relation::Touching}) {
        if (std::ranges::count(own.pairs, kind, &Contact::relation) !=
            static_cast<std::ptrdiff_t>(live.count(kind)))
            return concat("the count of ", nameOf(kind));
        const bool hasAll = kind == Relation::Touching ? !own.truncated : !own.missesFindings;
        if (hasAll && live.count(kind) != anew.count(kind))
            return concat("the number of ", nameOf(kind));
    }
    for (const Contact& pair : own.pairs)
        if (live.listed(pair.a, pair.b) != &pair || pair != anew.finder().measure(pair.a, pair.b) ||
            (!own.truncated && !anew.listed(pair.a, pair.b)))
            return concat("the pair of ", pair.a, " and ", pair.b);
    return "";
}

} // namespace carom::test
