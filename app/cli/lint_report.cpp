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

std::string namesOfSome(std::span<const Index> colliders, const LintReport& report) {
    constexpr std::size_t most = 5;
    std::string text;
    for (const Index collider : colliders.first(std::min(colliders.size(), most)))
        appendAll(text, text.empty() ? "" : ", ",
                  displayName(report.level, report.level.siteOf(collider),
                              idsOf({.shape = collider}, report.level, report.scene())[0])
                      .toStdString());
    return text + (colliders.size() > most ? ", …" : "");
}

std::string summaryOf(const LintReport& report) {
    const LevelRules& rules = report.level.rules;
    std::string text =
        concat(printable(report.file), ": ", counted(report.result.solids, "solid"), ", ",
               counted(report.result.faults.size(), "finding"),
               report.known > 0
                   ? concat(", ", report.known, report.isBeingAccepted ? " for" : " in", " the baseline")
                   : "",
               report.fixes > 0 ? concat(report.isDryRun ? ", before " : ", after ", report.fixes,
                                         report.fixes == 1 ? " fix" : " fixes")
                                : "");
    if (const std::vector<Index>& starts = report.result.starts; rules.player) {
        appendAll(text, "; ", counted(report.result.goals, "goal"), " and ", counted(starts.size(), "start"));
        appendAll(text, starts.empty() ? "" : ": ", namesOfSome(starts, report));
    }
    if (report.isGuessed && !rules.solid->empty())
        appendAll(text, "; guessed that this is solid: ", textOf(*rules.solid),
                  rules.notSolid.empty() ? "" : ", but not " + textOf(rules.notSolid));
    return text + (report.rulesFile.bytes ? "; rules from " + printable(report.rulesFile.path.string()) : "");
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
    sentence =
        sentenceOf(fault, level, ids, unitText(Dimension::Length, report.opened.loaded.scene.settings.unit))
            .toStdString();
    const auto placeText = [](Vec2 at) {
        return concat("(", roundedText(at.x).toStdString(), ", ", roundedText(at.y).toStdString(), ")");
    };
    if (fault.rule == LintRule::Leak)
        sentence.insert(sentence.size() - 1,
                        ", near " + placeText(roundedTo(report.result.reach.leaks.at(fault.shape).way.back(),
                                                        level.pixel)));
    if (fault.rule != LintRule::NoSolids)
        place = "At " + placeText(fault.place);
}

std::string FaultRow::message() const {
    return concat(tally.empty() ? "" : concat("Tile ", printable(tile), ", ", tally, ". "), place,
                  place.empty() ? "" : ": ", sentence);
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
                row.tally = counted(end - first, "time") +
                            (row.file == report.file ? "" : " in " + printable(report.file));
            visit(largest, row);
            first = end;
        }
}

} // namespace carom::cli
