#include "cli/report.h"

#include "cli/table.h"
#include "io/json_line.h"
#include "scene/names.h"

#include <algorithm>

namespace carom::cli {
namespace {

std::string describe(const Shape& shape) {
    return shape.name.empty() ? shape.id : concat(shape.id, " (", shape.name, ")");
}

std::string distanceText(const Separation& found) {
    return rounded(found.distance) + (found.approximate ? " (approximate)" : "");
}

/// Faults first. Touches are most pairs of a real level and no fault, so a long run of them is only counted.
Table pairTable(const Report& report, const std::vector<bool>& grouped, std::size_t touches) {
    const bool listTouches = touches <= 10 || report.scene.settings.collision.touching == Touching::Collide;
    Table table({"a", "b", "relation", "distance", "normal"});
    for (const Relation relation : {Relation::Overlapping, Relation::Apart, Relation::Touching})
        for (std::size_t i = 0; i < grouped.size(); ++i) {
            const Contact& contact = report.contacts.pairs[i];
            if (contact.relation != relation || grouped[i] ||
                (relation == Relation::Touching && !listTouches))
                continue;
            table.add([&]() -> std::vector<std::string> {
                const Separation& found = contact.separation;
                return {describe(report.shape(contact.a)), describe(report.shape(contact.b)),
                        std::string(report.isDuplicate(contact) ? "duplicate" : nameOf(relation)),
                        distanceText(found), rounded(found.normal.x) + ", " + rounded(found.normal.y)};
            });
        }
    return table;
}

} // namespace

std::string asJson(const Report& report) {
    std::string out = "{\n  \"file\": ";
    json::appendString(out, report.file);
    appendAll(out, ",\n  \"shapes\": ", report.scene.shapes.size(),
              ",\n  \"collisions\": ", report.collisions, ",\n  \"gaps\": ", report.gaps,
              ",\n  \"known\": ", report.known,
              ",\n  \"truncated\": ", report.contacts.truncated ? "true" : "false", ",\n");
    json::appendRows(out, "pairs", report.contacts.pairs, [&](const Contact& contact) {
        json::Line line(out);
        line.add("a", report.shape(contact.a).id)
            .add("b", report.shape(contact.b).id)
            .add("relation", nameOf(contact.relation));
        line.add("distance", contact.separation.distance)
            .add("normal", contact.separation.normal)
            .add("point", contact.separation.point);
        if (contact.separation.approximate)
            line.add("approximate", true);
        line.close(report.isDuplicate(contact) ? "\"duplicate\": true" : "");
    });
    json::appendRows(out += ",\n", "tiles", groupByTile(report.scene, report.contacts.pairs),
                     [&](const TileGroup& group) {
                         json::Line(out)
                             .add("tile", group.tile)
                             .add("relation", nameOf(group.relation))
                             .add("pairs", group.contacts)
                             .close();
                     });
    std::vector<Remark> strays = report.warnings;
    std::erase_if(strays, [](const Remark& remark) { return remark.kind == zeroSize; });
    json::appendRows(out += ",\n", "bounds", strays, [&](const Remark& stray) {
        json::Line(out).add("id", report.shape(stray.shape).id).add("relation", stray.kind).close();
    });
    json::appendRows(out += ",\n", "warnings", report.warnings, [&](const Remark& remark) {
        json::Line(out).add("id", report.shape(remark.shape).id).add("kind", remark.kind).close();
    });
    out += "\n}";
    return out;
}

std::string asTable(const Report& report) {
    const std::vector<Contact>& pairs = report.contacts.pairs;
    std::vector<bool> grouped(pairs.size());
    Table tiles({"tile", "relation", "times", "for example", "distance"});
    for (const TileGroup& group : groupByTile(report.scene, pairs)) {
        for (const std::size_t pair : group.contacts)
            grouped[pair] = true;
        const Contact& first = pairs[group.contacts[0]];
        tiles.add([&] {
            return std::vector{std::string(group.tile),
                               std::string(report.isDuplicate(first) ? "duplicate" : nameOf(group.relation)),
                               concat(group.contacts.size()),
                               concat(report.shape(first.a).id, " and ", report.shape(first.b).id),
                               distanceText(first.separation)};
        });
    }
    Table warnings({"shape", "warning"});
    for (const Remark& remark : report.warnings)
        warnings.add([&] {
            return std::vector{describe(report.shape(remark.shape)),
                               concat(remark.kind, remark.kind == zeroSize    ? ""
                                                   : remark.kind == "outside" ? " the world"
                                                                              : " the world's border")};
        });
    const auto touches =
        static_cast<std::size_t>(std::count_if(pairs.begin(), pairs.end(), [](const Contact& contact) {
            return contact.relation == Relation::Touching;
        }));
    const auto also = [](std::size_t count, const std::string& text) { return count > 0 ? ", " + text : ""; };
    return concat(printable(report.file), ": ", counted(report.scene.shapes.size(), "shape"), ", ",
                  report.contacts.truncated ? "at least " : "", counted(report.collisions, "collision"),
                  also(report.gaps, counted(report.gaps, "gap")), also(touches, concat(touches, " touching")),
                  also(report.warnings.size(), counted(report.warnings.size(), "warning")),
                  also(report.known, concat(report.known, " in the baseline")), "\n", tiles.text(),
                  pairTable(report, grouped, touches).text(), warnings.text());
}

} // namespace carom::cli
