#include "cli/commands.h"
#include "cli/terminal.h"
#include "io/json_line.h"
#include "scene/names.h"

#include <algorithm>

namespace carom::cli {
namespace {

struct Stray {
    Index shape;
    Placement placement;
};

struct Report {
    Scene scene;
    Contacts contacts;
    std::vector<Stray> strays;
    std::size_t collisions = 0;
    std::size_t gaps = 0;

    const std::string& id(Index shape) const { return scene.shapes[shape].id; }
};

Report examine(const std::string& file, const CheckArguments& arguments) {
    Report report{loadAndWarn(file), {}, {}};
    CollisionSettings& collision = report.scene.settings.collision;
    collision.touching = arguments.touching.value_or(collision.touching);
    collision.tolerance = arguments.tolerance.value_or(collision.tolerance);
    report.contacts =
        findContacts(report.scene, {arguments.gap.value_or(0), arguments.index.value_or(IndexKind::Fastest)});
    for (const Contact& contact : report.contacts.pairs) {
        report.collisions += isCollision(contact.relation, collision.touching) ? 1 : 0;
        report.gaps += contact.relation == Relation::Apart ? 1 : 0;
    }
    const Box world = report.scene.settings.world.box();
    for (Index shape = 0; shape < report.scene.shapes.size(); ++shape)
        if (const Placement place =
                placement(report.scene.shapes[shape].geometry, world, collision.tolerance);
            place != Placement::Inside)
            report.strays.push_back({shape, place});
    return report;
}

std::string asJson(const std::string& file, const Report& report) {
    std::string out = "{\n  \"file\": ";
    json::appendString(out, file);
    appendAll(out, ",\n  \"shapes\": ", report.scene.shapes.size(),
              ",\n  \"collisions\": ", report.collisions, ",\n  \"gaps\": ", report.gaps,
              ",\n  \"truncated\": ", report.contacts.truncated ? "true" : "false", ",\n");
    json::appendRows(out, "pairs", report.contacts.pairs, [&](const Contact& contact) {
        json::Line(out)
            .add("a", report.id(contact.a))
            .add("b", report.id(contact.b))
            .add("relation", nameOf(contact.relation))
            .add("distance", contact.separation.distance)
            .add("normal", contact.separation.normal)
            .add("point", contact.separation.point)
            .close();
    });
    json::appendRows(out += ",\n", "bounds", report.strays, [&](const Stray& stray) {
        json::Line(out).add("id", report.id(stray.shape)).add("relation", nameOf(stray.placement)).close();
    });
    out += "\n}";
    return out;
}

std::string asTable(const std::string& file, const Report& report) {
    Table pairs({"a", "b", "relation", "distance", "normal"});
    for (const Relation relation : {Relation::Overlapping, Relation::Apart, Relation::Touching})
        for (const Contact& contact : report.contacts.pairs)
            if (contact.relation == relation)
                pairs.add([&]() -> std::vector<std::string> {
                    const Separation& found = contact.separation;
                    return {report.id(contact.a), report.id(contact.b), std::string(nameOf(relation)),
                            rounded(found.distance),
                            rounded(found.normal.x) + ", " + rounded(found.normal.y)};
                });
    Table strays({"shape", "against the world"});
    for (const Stray& stray : report.strays)
        strays.add([&] { return std::vector{report.id(stray.shape), std::string(nameOf(stray.placement))}; });
    return concat(printable(file), ": ", counted(report.scene.shapes.size(), "shape"), ", ",
                  report.contacts.truncated ? "at least " : "", counted(report.collisions, "collision"),
                  report.gaps > 0 ? ", " + counted(report.gaps, "gap") : "", "\n", pairs.text(),
                  strays.text());
}

} // namespace

int check(const CheckArguments& arguments) {
    const bool inList = arguments.json && arguments.files.size() > 1;
    int status = exitFine;
    std::string separator = inList ? "[\n" : "";
    for (const std::string& file : arguments.files) {
        std::string text;
        try {
            const Report report = examine(file, arguments);
            status = std::max(status, report.collisions + report.gaps > 0 ? exitFindings : exitFine);
            text = arguments.json ? asJson(file, report) : asTable(file, report);
        } catch (const Error& error) {
            if (arguments.files.size() == 1)
                throw;
            printError(error.what());
            status = exitBadInput;
            if (inList)
                json::Line(text).add("file", file).add("error", error.what()).close();
        }
        throwIfInterrupted();
        print(std::exchange(separator, inList ? ",\n" : ""));
        print(text);
    }
    print(inList ? "\n]\n" : arguments.json ? "\n" : "");
    return status;
}

} // namespace carom::cli
