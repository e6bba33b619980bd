#include "files/document_file.h"

#include "dialogs/dialogs.h"
#include "editing/scaling.h"
#include "files/save_dialog.h"
#include "formats/overwriting.h"
#include "formats/scene_files.h"
#include "io/files.h"
#include "strings/strings.h"
#include "system/desktop.h"

#include <QApplication>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace carom {

using enum QMessageBox::ButtonRole;

DocumentFile::DocumentFile(Document& document) : document_(document) {
    connect(&watch_, &DiskWatch::changed, this, &DocumentFile::followDisk);
}

QString DocumentFile::name() const {
    return !path_.isEmpty() ? QFileInfo(path_).fileName() : !title_.isEmpty() ? title_ : tr("Untitled");
}

QStringList DocumentFile::recentPaths() {
    return QSettings().value("files/recent").toStringList();
}

void DocumentFile::adopt(const QString& path, const QString& title) {
    constexpr int maxRecent = 10;
    path_ = path.isEmpty() ? QString() : QFileInfo(path).absoluteFilePath();
    title_ = title;
    QStringList sources;
    if (path_.isEmpty()) {
        mapFiles_ = {};
        mapSaver_.reset();
        digest_.clear();
        hasComments_ = false;
    } else {
        sources << path_;
        QStringList recent = recentPaths();
        // A game is listed once, and not each of its maps that the user has passed through.
        const QString listed =
            document_.level().gamePath.empty() ? path_ : fromPath(document_.level().gamePath);
        recent.removeAll(listed);
        QSettings().setValue("files/recent", (QStringList{listed} + recent).mid(0, maxRecent));
    }
    for (const std::filesystem::path& file : mapFiles_.sources)
        sources << QFileInfo(fromPath(file)).absoluteFilePath();
    if (const RulesFile& rules = document_.level().rulesFile; !path_.isEmpty())
        sources << fromPath(rules.path) << fromPath(rules.baselinePath());
    sources.removeDuplicates();
    watch_.watch(sources);
    emit pathChanged();
}

bool DocumentFile::mayDiscard() {
    emit aboutToSaveOrDiscard();
    const bool hadEdits = document_.isModified();
    // To discard the edits is to discard the rules with them.
    return mayDiscardEdits() && ((hadEdits && document_.isModified()) || mayDiscardRules());
}

bool DocumentFile::mayDiscardEdits() {
    if (!document_.isModified())
        return true;
    const auto answer = ask(
        QMessageBox::Warning, tr("Save the changes to “%1”?").arg(name()), tr("They are lost if you do not."),
        {{AcceptRole, tr("&Save")}, {DestructiveRole, tr("&Discard")}, {RejectRole, tr("Cancel")}});
    return answer == DestructiveRole || (answer == AcceptRole && save());
}

bool DocumentFile::mayDiscardRules() {
    if (!document_.level().hasUnsavedRules() || path_.isEmpty())
        return true;
    const auto answer =
        ask(QMessageBox::Warning, tr("Save the changes to the rules?"),
            fromPath(document_.level().rulesFile.path),
            {{AcceptRole, tr("&Save")}, {DestructiveRole, tr("&Discard")}, {RejectRole, tr("Cancel")}});
    return answer == DestructiveRole || (answer == AcceptRole && saveRules(document_.level().state.rules));
}

void DocumentFile::startNew() {
    const auto kind =
        ask(QMessageBox::NoIcon, tr("What is the new scene for?"),
            tr("Physics: metres and kilograms, y up from a floor at zero, and gravity.\n\nGame: pixels, and "
               "y down from the top-left corner."),
            {{YesRole, tr("&Physics Scene")}, {NoRole, tr("&Game Scene")}, {RejectRole, tr("Cancel")}});
    if (kind != RejectRole)
        openExample(kind == YesRole ? physicsScene() : Scene{});
}

std::optional<ReadDocument> DocumentFile::fetch(const QString& path, Reading reading) {
    const bool reloads = reading == Reading::Reloading;
    const OpenLevel& level = document_.level();
    const bool staysInGame = reading != Reading::Opening;
    const Inheritance inherited{staysInGame && level.hasUnsavedRules() && (reloads || sharesRulesWith(path))
                                    ? std::optional(level.state.rules)
                                    : std::nullopt,
                                reloads ? std::optional(document_.shown().gap()) : std::nullopt, level.game,
                                staysInGame ? level.gamePath : ""};
    ReadDocument file;
    try {
        const bool finished =
            runWithProgress(tr("Opening %1…").arg(QFileInfo(path).fileName()), [&](const Progress& progress) {
                file = readDocument(path, inherited, progress);
            });
        if (!finished)
            return std::nullopt;
    } catch (const std::exception& error) {
        if (reloads)
            emit notice(tr("Not reloaded: %1").arg(toQt(messageOf(error))));
        else
            showFailure(tr("The scene could not be opened."), toQt(messageOf(error)));
        return std::nullopt;
    }
    return file;
}

void DocumentFile::load(ReadDocument file) {
    LoadedScene& loaded = file.opened.loaded;
    mapFiles_ = std::move(file.opened.mapFiles);
    mapSaver_ = file.opened.map ? std::optional(MapSaver(file.opened.map)) : std::nullopt;
    digest_ = file.digest;
    hasComments_ = loaded.hadComments;
    document_.load(std::move(loaded.scene), std::move(file.shown), std::move(file.level));
    if (!loaded.warnings.empty())
        emit notice(
            toQt(loaded.warnings[0]) +
            (loaded.warnings.size() > 1 ? " " + tr("(and %1 more)").arg(loaded.warnings.size() - 1) : ""));
}

bool DocumentFile::read(const QString& path) {
    std::optional<ReadDocument> file = fetch(path, Reading::Opening);
    if (file)
        load(std::move(*file));
    return file.has_value();
}

bool DocumentFile::open(const QString& path) {
    return mayDiscard() && switchTo(path, Reading::Opening);
}

bool DocumentFile::switchTo(const QString& path, Reading reading) {
    std::optional<ReadDocument> file = fetch(path, reading);
    if (!file)
        return false;
    const QString read = file->path;
    load(std::move(*file));
    adopt(read);
    emit opened();
    return true;
}

bool DocumentFile::sharesRulesWith(const QString& path) const {
    const RulesFile& own = document_.level().rulesFile;
    const std::filesystem::path other = rulesPathFor(toPath(path));
    std::error_code absent;
    return other == own.path || (!own.bytes && !std::filesystem::exists(other, absent));
}

bool DocumentFile::openInGame(const std::filesystem::path& map) {
    const QString path = QFileInfo(fromPath(map)).absoluteFilePath();
    if (QFileInfo(path) == QFileInfo(path_))
        return true;
    emit aboutToSaveOrDiscard();
    return (sharesRulesWith(path) ? mayDiscardEdits() : mayDiscard()) && switchTo(path, Reading::InGame);
}

void DocumentFile::chooseAndOpenGame() {
    if (const QString path =
            QFileDialog::getExistingDirectory(QApplication::activeWindow(), tr("Open a Game's Folder"),
                                              QFileInfo(recentPaths().value(0)).path());
        !path.isEmpty())
        open(path);
}

void DocumentFile::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        QApplication::activeWindow(), tr("Open"), QFileInfo(recentPaths().value(0)).path(),
        tr("Scenes and Tiled maps (%1);;All files (*)")
            .arg(patternsOf(extensionsOf({Content::Scene, Content::Map, Content::Game}, true))));
    if (!path.isEmpty())
        open(path);
}

bool DocumentFile::openExample(Scene scene) {
    if (!mayDiscard())
        return false;
    const QString title = toQt(scene.settings.title);
    document_.load(std::move(scene));
    adopt({}, title);
    emit opened();
    return true;
}

bool DocumentFile::saveToMap(bool alwaysAsks) {
    emit aboutToSaveOrDiscard();
    document_.cancelGesture();
    if (!followRules())
        return false;
    // If the map cannot be read now, the saver writes only those files that have not changed.
    if (const QString changed = changedFile();
        !changed.isEmpty() && QFileInfo::exists(path_) && !reload(changed))
        return false;
    if (!mapSaver_)
        return save();
    const MapSaver::Outcome outcome = mapSaver_->save(document_, alwaysAsks);
    if (outcome == MapSaver::Outcome::NotSaved || outcome == MapSaver::Outcome::AsScene)
        return outcome == MapSaver::Outcome::AsScene && chooseAndSave();
    document_.history().setClean();
    emit notice(outcome == MapSaver::Outcome::Saved
                    ? tr("Saved to the map.")
                    : tr("The map's files hold all this already. Save As writes a scene."));
    return true;
}

bool DocumentFile::saveRules(const LevelRules& rules) {
    const RulesFile before = document_.level().rulesFile;
    if (rules == before.rules)
        return true;
    if (before.hasComments &&
        ask(QMessageBox::Warning,
            tr("“%1” has comments, which saving does not keep.").arg(toQt(rulesFileName)), {},
            {{RejectRole, tr("Cancel")}, {DestructiveRole, tr("&Drop the Comments")}}) != DestructiveRole)
        return false;
    try {
        writeAllOrNone(changeOfRules(document_.level(), rules));
    } catch (const std::exception& error) {
        showFailure(tr("The rules were not saved."), toQt(messageOf(error)));
        return false;
    }
    if (rules != document_.level().state.rules)
        document_.setRules(tr("Change Rules"), rules);
    document_.setRulesFile(parseRules(formatRules(rules), before.path));
    emit notice(tr("The rules are in %1.").arg(fromPath(before.path)));
    return true;
}

bool DocumentFile::save() {
    if (mapSaver_)
        return saveToMap(false);
    return path_.isEmpty() || formatNamed(toPath(path_), {Content::Map, Content::TiledPart, Content::Game})
               ? chooseAndSave()
               : saveTo(path_);
}

void DocumentFile::protect(const QString& path) const {
    protectMap(mapFiles_, toPath(path));
    protectTiledFile(toPath(path));
}

/// Asks the user, if saving would lose the file's comments or changes made on disk, and asks again if the
/// file changes meanwhile. Returns DestructiveRole to replace the file, AcceptRole to save under another
/// name, or RejectRole to cancel.
QMessageBox::ButtonRole DocumentFile::askBeforeReplacingOwnFile() const {
    const auto question = [&](const QString& headline, const QString& detail, const QString& replace) {
        return ask(QMessageBox::Warning, headline.arg(name()), detail,
                   {{AcceptRole, tr("Save &As…")}, {DestructiveRole, replace}, {RejectRole, tr("Cancel")}});
    };
    QMessageBox::ButtonRole answer = DestructiveRole;
    if (hasComments_ && digestOnDisk(path_) == digest_)
        answer =
            question(tr("“%1” has comments, which saving does not keep."),
                     tr("Saving under another name leaves them where they are."), tr("&Drop the Comments"));
    for (QByteArray agreed = digest_; answer == DestructiveRole && QFileInfo::exists(path_);) {
        const QByteArray onDisk = digestOnDisk(path_);
        if (std::exchange(agreed, onDisk) == onDisk)
            break;
        answer = question(tr("“%1” has changed on disk since it was opened or saved here."),
                          tr("Replacing it loses those changes."), tr("&Replace"));
    }
    return answer;
}

bool DocumentFile::saveTo(const QString& path) {
    emit aboutToSaveOrDiscard();
    document_.cancelGesture();
    emit viewWanted();
    try {
        // The text is made before any question, so that no time passes between the last look at the file and
        // the write.
        const QString label = tr("Saving %1…").arg(QFileInfo(path).fileName());
        std::string text;
        runToEnd(label, [&] { text = formatSceneFor(document_.saved(), toPath(path)); });
        const bool isOwnFile = mapFiles_.empty() && !path_.isEmpty() && QFileInfo(path) == QFileInfo(path_);
        if (const auto answer = isOwnFile ? askBeforeReplacingOwnFile() : DestructiveRole;
            answer != DestructiveRole)
            return answer == AcceptRole && chooseAndSave();
        QByteArray digest;
        runToEnd(label, [&] {
            protect(path);
            writeFile(toPath(path), text);
            digest = digestOf(text);
        });
        digest_ = digest;
        if (std::exchange(hasComments_, false) && !isOwnFile)
            emit notice(tr("The comments of “%1” are not carried over.").arg(name()));
    } catch (const std::exception& error) {
        showFailure(tr("The scene was not saved. It is still open."), toQt(messageOf(error)));
        return false;
    }
    document_.history().setClean();
    document_.setOnlyCopy(false);
    if (mapSaver_)
        emit notice(
            tr("This is now a scene. It has the map's colliders, but not its art, classes or properties."));
    mapFiles_ = {};
    mapSaver_.reset();
    document_.leaveMap();
    if (std::vector<std::string> unheard;
        document_.level().rulesFile.path.empty() || QFileInfo(path) != QFileInfo(path_))
        document_.setRulesFile(rulesFor(toPath(QFileInfo(path).absoluteFilePath()), unheard));
    adopt(path);
    return true;
}

QString DocumentFile::choosePath(const QString& title, Content content) const {
    const QString known = path_.isEmpty() ? recentPaths().value(0) : path_;
    const QDir folder(known.isEmpty() ? folderForNewFiles() : QFileInfo(known).path());
    // A title can have what Windows allows in no file's name.
    static const QRegularExpression forbidden(R"([<>:"/\\|?*])");
    QString suggestion =
        path_.isEmpty() ? name().replace(forbidden, " ").simplified() : QFileInfo(path_).completeBaseName();
    // A scene that was made from a map usually lies beside it, under the same name.
    const auto isBeside = [&](std::string_view extension) {
        return folder.exists(suggestion + toQt(extension));
    };
    if (content == Content::Map && std::ranges::any_of(extensionsOf({content}), isBeside))
        suggestion += "-colliders";
    if (content == Content::Replay)
        suggestion += "-replay";
    return chooseFileToWrite(
        {title, content, folder.path(), suggestion, [this](const QString& path) { protect(path); }});
}

bool DocumentFile::chooseAndSave() {
    const QString path = choosePath(tr("Save As"), Content::Scene);
    return !path.isEmpty() && saveTo(path);
}

} // namespace carom
