#include "cli/report.h"

#include "cli/table.h"
#include "io/json_writer.h"

#include <algorithm>

namespace carom::cli {
namespace {

std::string describe(const Shape& shape) {
    return shape.name.empty() ? shape.id : concat(shape.id, " (", shape.name, ")");
}

std::string distanceText(const Separation& found) {
    return rounded(found.distance) + (found.approximate ? " (approximate)" : "");
}

/// The table of the pairs that are in no tile's group: overlaps first, then gaps, then touches.
Table pairTable(const Report& report, const std::vector<bool>& grouped) {
    Table table({"a", "b", "relation", "distance", "normal"});
    for (const Relation relation : {Relation::Overlapping, Relation::Apart, Relation::Touching})
        for (std::size_t i = 0; i < grouped.size(); ++i) {
            const Contact& contact = report.contacts.pairs[i];
            if (contact.relation != relation || grouped[i] ||
                (relation == Relation::Touching && !report.listsTouches()))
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

std::string_view presentState(const GoneFinding& gone) {
    return gone.lacksShape ? "removed" : gone.now ? nameOf(gone.now->relation) : "fixed";
}

Table goneTable(const Report& report) {
    Table table({"gone from the baseline", "was", "is now"});
    for (const GoneFinding& gone : report.gone)
        table.add([&] {
            const Baseline::Subject& finding = gone.finding;
            const auto by = [](bool hasAmount, double amount) {
                return hasAmount ? " by " + rounded(amount) : "";
            };
            return std::vector{
                finding.b.empty() ? finding.a : concat(finding.b, " and ", finding.a),
                finding.kind + by(gone.amount > 0, gone.amount),
                concat(presentState(gone), by(gone.now && gone.now->relation != Relation::Touching,
                                              gone.now ? std::abs(gone.now->separation.distance) : 0))};
        });
    return table;
}

} // namespace

std::string asJson(const Report& report) {
    json::Writer out;
    out.beginObject().line("file", pathText(report.file)).line("shapes", report.scene.shapes.size());
    out.line("collisions", report.collisions).line("gaps", report.gaps).line("touches", report.touches);
    out.line("known", report.known).line("finished", !report.contacts.missesFindings);
    out.line("truncated", report.contacts.truncated);
    out.rows("pairs", report.contacts.pairs, [&](const Contact& contact) {
        const Separation& found = contact.separation;
        out.add("a", report.shape(contact.a).id).add("b", report.shape(contact.b).id);
        out.add("relation", contact.relation).add("distance", found.distance);
        out.add("normal", found.normal).add("point", found.point);
        if (found.approximate)
            out.add("approximate", true);
        if (report.isDuplicate(contact))
            out.add("duplicate", true);
    });
    out.rows("tiles", groupByTile(report.scene, report.contacts.pairs), [&](const TileGroup& group) {
        out.add("tile", group.tile).add("relation", group.relation).add("pairs", group.contacts);
    });
    std::vector<Finding> strays = report.warnings;
    std::erase_if(strays, [](const Finding& finding) { return !finding.isAboutBorder(); });
    out.rows("bounds", strays, [&](const Finding& stray) {
        out.add("id", report.shape(stray.shape).id).add("relation", stray.rule);
    });
    out.rows("warnings", report.warnings, [&](const Finding& found) {
        out.add("id", report.shape(found.shape).id).add("kind", found.rule);
    });
    out.rows("gone", report.gone, [&](const GoneFinding& gone) {
        out.add("kind", gone.finding.kind).add("a", gone.finding.a).add("b", gone.finding.b);
        out.add("amount", gone.amount).add("now", presentState(gone));
        if (gone.now)
            out.add("distance", gone.now->separation.distance);
    });
    return out.finish();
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
    for (const Finding& found : report.warnings)
        warnings.add([&] {
            return std::vector{describe(report.shape(found.shape)),
                               concat(found.isAboutBorder() ? rowOf(found.rule).title : nameOf(found.rule))};
        });
    const auto also = [](std::size_t count, const std::string& text) { return count > 0 ? ", " + text : ""; };
    return concat(
        printable(pathText(report.file)), ": ", counted(report.scene.shapes.size(), "shape"), ", ",
        report.contacts.missesFindings ? "at least " : "", counted(report.collisions, "collision"),
        also(report.gaps, counted(report.gaps, "gap")),
        also(report.touches, concat(report.touches, " touching")),
        also(report.warnings.size(), counted(report.warnings.size(), "warning")),
        also(report.known, concat(report.known, report.isBeingAccepted ? " for" : " in", " the baseline")),
        also(report.hasIdleKeys ? 1 : 0, "keys that have no effect"),
        also(report.gone.size(), concat(report.gone.size(), " gone from the baseline")), "\n", tiles.text(),
        pairTable(report, grouped).text(), warnings.text(), goneTable(report).text());
}

} // namespace carom::cli
