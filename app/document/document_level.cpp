// The members of Document that concern a level: its rules, its pictures and its ties to a Tiled map.

#include "document/document.h"
#include "strings/strings.h"

#include <carom/error.h>

#include <QScopedValueRollback>

namespace carom {

bool Document::change(Edit edit) {
    if (!level_.map)
        return changeAsGiven(std::move(edit));
    LevelState state = level_.state;
    try {
        validate(scene(), edit);
        if (edit.settings && !edit.settings->joints.empty())
            throw Error(tr("a map cannot store joints. Save it as a scene first.").toStdString());
        edit = level_.map->completed(scene(), level_.sites, state, std::move(edit));
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
        return false;
    }
    // A run keeps its earlier scenes, but not where their tile objects were.
    if (state.moved != level_.state.moved && shown_.isInRun()) {
        emit refused(tr("reset the run before you move or delete a tile object"));
        return false;
    }
    const auto cells = std::ranges::count_if(edit.removed, [this](Index shape) {
        const Site& site = level_.sites[shape];
        return site.isInMap() && entityAt(level_.map->map(), site).kind == Traits::Kind::Cell;
    });
    if (!changeAsGiven(std::move(edit)))
        return false;
    setLevelState(std::move(state));
    if (cells > 1)
        emit notice(
            tr("A tile's shape is deleted wherever the tile is placed. Shapes deleted: %1").arg(cells));
    return true;
}

void Document::setLevelState(LevelState state) {
    if (state == level_.state)
        return;
    std::optional<LevelState> before = std::move(state);
    swapLevelState(before);
    if (!levelBefore_)
        levelBefore_ = std::move(before);
}

void Document::swapLevelState(std::optional<LevelState>& stored) {
    if (!stored)
        return;
    std::swap(*stored, level_.state);
    const bool movesArt = stored->moved != level_.state.moved || stored->copies != level_.state.copies;
    const bool relabels = stored->labels != level_.state.labels;
    emit changed({.shapes = movesArt || relabels,
                  .rules = relabels || stored->rules != level_.state.rules,
                  .within = movesArt ? std::nullopt : std::optional(emptyBox)});
}

void Document::setRules(const QString& label, const LevelRules& rules) {
    edit(label, {}); // An empty edit ends any drag.
    const auto rolesOf = [](const LevelRules& one) {
        return std::tie(one.solid, one.notSolid, one.starts, one.goals, one.view, one.oneWay, one.ladders,
                        one.shapes);
    };
    const bool changesRoles = level_.map && rolesOf(rules) != rolesOf(level_.state.rules);
    if (changesRoles)
        run_.end();
    const QScopedValueRollback guard(onlySetsRules_, true);
    try {
        LevelState state = level_.state;
        state.rules = rules;
        for (Edit& step :
             changesRoles ? level_.map->editsFor(scene(), level_.sites, state) : std::array<Edit, 2>{})
            if (!changeAsGiven(std::move(step)))
                return cancelGesture();
        setLevelState(state);
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
    }
    commitGesture(label);
}

void Document::setRulesFile(RulesFile file) {
    if (!level_.hasUnsavedRules() && !level_.map)
        level_.state.rules = file.rules;
    level_.rulesFile = std::move(file);
    emit changed({.rules = true});
}

void Document::setGame(std::shared_ptr<const Game> game) {
    level_.map->follow(game->hintsFor(level_.map->map().files[0]));
    level_.game = std::move(game);
    emit changed({.rules = true});
}

void Document::relabel(const QString& label, const std::function<void(Labels&)>& change) {
    edit(label, {}); // An empty edit ends any drag.
    try {
        LevelState state = level_.state;
        if (changeAsGiven(level_.map->relabelled(scene(), level_.sites, state, selection_.shapes(), change)))
            setLevelState(std::move(state));
    } catch (const Error& error) {
        emit refused(toQt(error.what()));
    }
    commitGesture(label);
}

void Document::takeEdits(const QString& label, std::span<Edit> steps, LevelState state) {
    for (Edit& step : steps)
        changeAsGiven(std::move(step));
    setLevelState(std::move(state));
    commitGesture(label);
    selection_.set({});
}

Level Document::savedLevel() const {
    return level_.map->levelOf(saved_, run_.isInPast() ? level_.map->sitesOf(saved_) : level_.sites,
                               level_.state);
}

void Document::leaveMap() {
    if (!level_.map)
        return;
    level_ = {.state = {level_.state.rules},
              .rulesFile = std::move(level_.rulesFile),
              .images = std::move(level_.images)};
    emit changed({.selection = true, .rules = true, .within = std::nullopt});
}

void Document::renumberSites(const Edit& undo) {
    if (!level_.map)
        return;
    renumberingOf(saved_, undo).shift(level_.sites);
    for (const Index shape : undo.removed)
        level_.sites[shape] = level_.map->siteOf(saved_.shapes[shape]);
}

void Document::followScene(bool listChanged) {
    if (level_.map && listChanged)
        level_.sites = level_.map->sitesOf(scene());
    for (const ReferenceImage& image : settings().images)
        level_.images.load(pathOf(image.file));
    for (const std::string& note : level_.images.takeNotes())
        emit notice(toQt(note));
}

} // namespace carom
