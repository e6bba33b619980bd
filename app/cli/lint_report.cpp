#include "cli/lint_report.h"

#include "cli/table.h"
#include "editing/snapping.h"
#include "explaining/fault_text.h"
#include "strings/strings.h"

namespace carom::cli {

std::filesystem::path fromHere(const std::filesystem::path& path) {
    const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path());
    return relative.empty() || *relative.begin() == ".." ? path : relative;
}

FaultRow::FaultRow(const LintReport& report, const Fault& fault)
    : ids(idsOf(fault, report.level, report.scene())), tile(tileToBlame(report.level, fault)),
      file(report.file), advice(adviceOn(fault, report.level).toStdString()) {
    const Level& level = report.level;
    if (fault.site.isInMap()) {
        const Entity& entity = entityAt(*level.map, fault.site);
        const MapLayer& onLayer = level.map->layers[entity.layer];
        const Location location = !tile.empty()                       ? locationAt(*level.map, fault.site)
                                  : entity.kind == Traits::Kind::Cell ? onLayer.location
                                                                      : entity.location;
        layer = onLayer.name();
        file = level.map->files[location.file];
        line = location.line;
    } else if (fault.shape != noIndex) {
        layer = report.scene()->shapes[fault.shape].layer;
        line = report.opened.shapeLines[fault.shape];
    }
    message =
        sentenceOf(fault, level, ids, unitText(Dimension::Length, report.opened.loaded.scene.settings.unit))
            .toStdString();
    const auto placeText = [](Vec2 place) {
        return concat("(", roundedText(place.x).toStdString(), ", ", roundedText(place.y).toStdString(), ")");
    };
    if (fault.rule == LintRule::Leak)
        message.insert(message.size() - 1,
                       ", near " + placeText(roundedTo(report.result.reach.waysOut.at(fault.shape).back(),
                                                       level.pixel)));
    if (fault.rule != LintRule::NoSolids)
        message = concat("At ", placeText(fault.place), ": ", message);
}

void forEachGroupedRow(const LintReport& report,
                       const std::function<void(const Fault&, const FaultRow&)>& visit) {
    const std::vector<Fault>& faults = report.result.faults;
    for (const FaultGroup& group : groupByTile(report.level, faults))
        for (auto first = group.faults.begin(); first != group.faults.end();) {
            const auto end = std::find_if(first, group.faults.end(), [&](std::size_t fault) {
                return faults[fault].rule != faults[*first].rule;
            });
            const Fault& largest = faults[*std::max_element(
                first, end, [&](std::size_t a, std::size_t b) { return faults[a].size < faults[b].size; })];
            FaultRow row(report, largest);
            if (!row.tile.empty())
                row.message =
                    concat("Tile ", printable(row.tile), ", ", counted(end - first, "time"),
                           row.file == report.file ? "" : " in " + printable(report.file), ". ", row.message);
            visit(largest, row);
            first = end;
        }
}

} // namespace carom::cli
