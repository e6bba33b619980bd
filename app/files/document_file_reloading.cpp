// How a DocumentFile brings unsaved work together with what is on disk: when a file changes, and after a
// crash.

#include "dialogs/dialogs.h"
#include "files/carrying_over.h"
#include "files/document_file.h"
#include "formats/scene_files.h"
#include "panels/fields.h"
#include "strings/strings.h"

#include <QApplication>
#include <QFileInfo>

namespace carom {

namespace {

/// Whether a field has text that it has not committed yet.
bool isTyping() {
    const auto* line = qobject_cast<TextField*>(QApplication::focusWidget());
    const auto* area = qobject_cast<TextArea*>(QApplication::focusWidget());
    return (line && line->isModified()) || (area && area->document()->isModified());
}

} // namespace

bool DocumentFile::loadWithEdits(ReadDocument file, const MapEdits& edits, const QString& changedName) {
    const std::optional<MapDraft> merged = mergedWithDisk(edits, file.opened.map->model, changedName);
    if (!merged)
        return false;
    // The open document is the only copy of the edits until the new one is sure to take them.
    LevelState state = file.level.state;
    std::array<Edit, 3> steps;
    try {
        Scene scene = file.opened.loaded.scene;
        steps = editsToward(*merged, *file.level.map, scene, file.level.sites, state);
        for (const Edit& step : steps) {
            validate(scene, step);
            apply(scene, step);
        }
    } catch (const Error& error) {
        showFailure(tr("Your edits do not fit “%1” as it is on disk now.").arg(changedName),
                    toQt(error.what()));
        return false;
    }
    load(std::move(file));
    document_.takeEdits(tr("Carry Over Edits"), steps, std::move(state));
    return true;
}

std::optional<MapEdits> DocumentFile::mapEdits() const {
    return mapSaver_ ? std::optional(mapSaver_->editsOf(document_)) : std::nullopt;
}

bool DocumentFile::recover(const QString& copy, const QString& originalPath,
                           const QByteArray& originalDigest) {
    if (!read(copy))
        return false;
    document_.history().resetClean();
    std::vector<std::string> unheard;
    document_.setRulesFile(originalPath.isEmpty() ? RulesFile{} : rulesFor(toPath(originalPath), unheard));
    digest_ = originalDigest;
    try {
        hasComments_ = !originalPath.isEmpty() && loadScene(toPath(originalPath)).hadComments;
    } catch (const Error&) {
        // The original is gone or has changed, which the next save will notice.
    }
    adopt(originalPath);
    emit opened();
    return true;
}

bool DocumentFile::recoverMap(const QString& copy, const QString& mapPath, const MapEdits& edits) {
    using enum QMessageBox::ButtonRole;
    const QString mapName = QFileInfo(mapPath).fileName();
    std::optional<ReadDocument> file =
        QFileInfo::exists(mapPath) ? fetch(mapPath, Reading::Opening) : std::nullopt;
    if (!file || !file->opened.map) {
        return ask(QMessageBox::Warning, tr("“%1” cannot be opened now.").arg(mapName),
                   tr("As a scene, the work keeps its shapes, but cannot be saved to the map."),
                   {{RejectRole, tr("Ask Next Time")}, {DestructiveRole, tr("Recover as a &Scene")}}) ==
                   DestructiveRole &&
               recover(copy, {}, {});
    }
    if (!loadWithEdits(std::move(*file), edits, mapName))
        return false;
    adopt(mapPath);
    emit opened();
    return true;
}

void DocumentFile::recoverRules(const LevelRules& base, const LevelRules& mine) {
    const LevelRules onDisk = document_.level().state.rules;
    if (const LevelRules rules = mergedWithDisk(base, mine, onDisk).value_or(mine); rules != onDisk)
        document_.setRules(tr("Change Rules"), rules);
}

bool DocumentFile::followRules() {
    std::vector<std::string> warnings;
    RulesFile onDisk = rulesFor(toPath(path_), warnings);
    const OpenLevel& level = document_.level();
    if (!warnings.empty())
        onDisk.rules = level.rulesFile.rules;
    else if (!onDisk.bytes && !level.gamePath.empty()) // A game's first rules go over all its maps.
        onDisk.path = level.rulesFile.path;
    const std::optional<LevelRules> rules =
        mergedWithDisk(level.rulesFile.rules, level.state.rules, onDisk.rules);
    if (!rules)
        return false;
    if (*rules != level.state.rules)
        document_.setRules(tr("Change Rules"), *rules);
    document_.setRulesFile(std::move(onDisk));
    return true;
}

bool DocumentFile::reload(const QString& changed) {
    using enum QMessageBox::ButtonRole;
    const QString changedName = QFileInfo(changed).fileName();
    const bool hadEdits = document_.hasEdits();
    const auto agreesToLoseEdits = [&] {
        return ask(QMessageBox::Question, tr("“%1” has changed on disk.").arg(changedName),
                   tr("Reloading loses your unsaved edits."),
                   {{AcceptRole, tr("&Keep My Edits")},
                    {DestructiveRole, tr("&Reload")},
                    {RejectRole, tr("Cancel")}}) == DestructiveRole;
    };
    if (hadEdits && !mapSaver_ && !agreesToLoseEdits())
        return false;
    std::optional<ReadDocument> file = fetch(path_, Reading::Reloading);
    if (!file)
        return true;
    if (hadEdits && mapSaver_ && !file->opened.map && !agreesToLoseEdits())
        return false;
    std::set<std::string> selected;
    for (const Index shape : document_.selection().shapes())
        selected.insert(document_.scene().shapes[shape].id);
    // A map that was saved may still have balls and colours, which only the open scene holds.
    if (!mapSaver_ || !file->opened.map || (!hadEdits && document_.history().count() == 0)) {
        load(std::move(*file));
    } else if (!loadWithEdits(std::move(*file), *mapEdits(), changedName)) {
        return false;
    } else if (!hadEdits) {
        document_.history().setClean();
    } else {
        emit notice(
            tr("“%1” has changed on disk. It is reloaded, with your unsaved edits.").arg(changedName));
    }
    std::vector<Index> selection;
    for (Index shape = 0; shape < document_.scene().shapes.size() && !selected.empty(); ++shape)
        if (selected.contains(document_.scene().shapes[shape].id))
            selection.push_back(shape);
    document_.selection().set(std::move(selection));
    adopt(path_);                 // A map may use other files now.
    if (!changedFile().isEmpty()) // It changed again while it was read.
        watch_.postpone();
    return true;
}

QString DocumentFile::changedFile() const {
    if (mapSaver_)
        return fromPath(mapSaver_->changedFile().value_or(""));
    return !digest_.isEmpty() && digestOnDisk(path_) == digest_ ? QString() : path_;
}

void DocumentFile::followDisk() {
    if (QApplication::activeModalWidget() || QApplication::mouseButtons() != Qt::NoButton || isTyping())
        return watch_.postpone();
    followRules();
    if (document_.isOnlyCopy())
        emit noticeOutdated();
    const QString changed = changedFile();
    // Until a reload succeeds, the open scene is the only copy.
    document_.setOnlyCopy(!changed.isEmpty());
    if (changed.isEmpty())
        return;
    if (!QFileInfo::exists(path_))
        return emit notice((mapSaver_ ? tr("“%1” is no longer on disk. Save As keeps its colliders.")
                                      : tr("“%1” is no longer on disk. Save to write it again."))
                               .arg(name()));
    reload(changed);
}

} // namespace carom
