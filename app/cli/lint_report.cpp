#include "cli/lint_report.h"

#include "cli/table.h"
#include "editing/snapping.h"
#include "explaining/finding_text.h"
#include "io/files.h"
#include "strings/strings.h"

namespace carom::cli {

Path fromHere(const Path& path) {
    const Path here = std::filesystem::current_path();
    return isInside(path, here) ? path.lexically_relative(here) : path;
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

std::string guessesAbout(const LevelRules& rules, const LevelRules& given) {
    std::string text;
    const auto tell = [&](std::string_view what, const std::optional<Selectors>& selectors) {
        if (selectors && !selectors->empty())
            appendAll(text, "; guessed that this is ", what, ": ", textOf(*selectors));
    };
    if (!given.solid) {
        tell("solid", rules.solid);
        text += text.empty() || rules.notSolid.empty() ? "" : ", but not " + textOf(rules.notSolid);
        tell("one-way", given.oneWay ? std::nullopt : rules.oneWay);
        tell("a ladder", given.ladders ? std::nullopt : rules.ladders);
    }
    for (const DoorKind& kind :
         given.doors ? std::vector<DoorKind>() : rules.doors.value_or(std::vector<DoorKind>()))
        tell("a door", kind);
    return text;
}

std::string summaryOf(const LintReport& report) {
    const LevelRules& rules = report.level.rules;
    std::string text =
        concat(printable(pathText(report.file)), ": ", counted(report.result.solids, "solid"), ", ",
               counted(report.result.findings.size(), "finding"),
               report.known > 0
                   ? concat(", ", report.known, report.isBeingAccepted ? " for" : " in", " the baseline")
                   : "",
               report.fixes > 0 ? concat(report.isDryRun ? ", before " : ", after ", report.fixes,
                                         report.fixes == 1 ? " fix" : " fixes")
                                : "");
    if (const std::vector<Index>& starts = report.result.starts;
        rules.player && (!starts.empty() || report.result.goals > 0 || report.level.landings.empty())) {
        appendAll(text, "; ", counted(report.result.goals, "goal"), " and ", counted(starts.size(), "start"));
        appendAll(text, starts.empty() ? "" : ": ", namesOfSome(starts, report));
    }
    if (const std::size_t doors = report.level.doors.size(), landings = report.level.landings.size();
        doors + landings > 0)
        appendAll(text, "; ", counted(doors, "door"), " and ", counted(landings, "landing"));
    // A game's heading tells of its doors.
    LevelRules told = report.given;
    told.doors = report.isOfGame ? rules.doors : told.doors;
    text += guessesAbout(rules, told);
    return text + (report.rulesFile.bytes && !report.isOfGame
                       ? "; rules from " + printable(pathText(report.rulesFile.path))
                       : "");
}

FindingRow::FindingRow(const LintReport& report, const Finding& finding)
    : ids(idsOf(finding, report.level, report.scene())), tile(tileToBlame(report.level, finding)),
      file(report.file), advice(adviceOn(finding, report.level).toStdString()) {
    const Level& level = report.level;
    if (finding.site.isInMap()) {
        const Entity& entity = entityAt(*level.map, finding.site);
        const MapLayer& onLayer = level.map->layers[entity.layer];
        const Location location = !tile.empty()                       ? locationAt(*level.map, finding.site)
                                  : entity.kind == Traits::Kind::Cell ? onLayer.location
                                                                      : entity.location;
        layer = onLayer.name();
        file = level.map->files[location.file];
        line = location.line;
    } else if (finding.shape != noIndex) {
        layer = report.scene()->shapes[finding.shape].layer;
        line = report.opened.shapeLines[finding.shape];
    }
    sentence = sentenceOf(finding, level, ids,
                          unitText(Dimension::Length, axesOf(report.opened.loaded.scene.settings)))
                   .toStdString();
    const auto placeText = [](Vec2 at) {
        return concat("(", roundedText(at.x).toStdString(), ", ", roundedText(at.y).toStdString(), ")");
    };
    if (finding.rule == Rule::Leak)
        sentence.insert(
            sentence.size() - 1,
            ", near " + placeText(roundedTo(report.result.reach.leakOf(finding).way.back(), level.pixel)));
    if (finding.rule != Rule::NoSolids)
        place = "At " + placeText(finding.place);
}

std::string FindingRow::message() const {
    return concat(tally.empty() ? "" : concat("Tile ", printable(tile), ", ", tally, ". "), place,
                  place.empty() ? "" : ": ", sentence);
}

void forEachGroupedRow(const LintReport& report,
                       const std::function<void(const Finding&, const FindingRow&)>& visit) {
    const std::vector<Finding>& findings = report.result.findings;
    for (const FindingGroup& group : groupByTile(report.level, findings))
        for (auto first = group.findings.begin(); first != group.findings.end();) {
            const auto end = std::find_if(first, group.findings.end(), [&](std::size_t finding) {
                return findings[finding].rule != findings[*first].rule;
            });
            const Finding& largest =
                findings[*std::max_element(first, end, [&](std::size_t a, std::size_t b) {
                    return findings[a].size < findings[b].size;
                })];
            FindingRow row(report, largest);
            if (!row.tile.empty())
                row.tally = counted(end - first, "time") +
                            (row.file == report.file ? "" : " in " + printable(pathText(report.file)));
            visit(largest, row);
            first = end;
        }
}

} // namespace carom::cli
