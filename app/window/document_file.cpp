#include "window/document_file.h"

#include "drawing/strings.h"
#include "formats/scene_files.h"
#include "window/dialogs.h"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>

namespace carom {

DocumentFile::DocumentFile(Document& document) : document_(document) {
    // Other programs save in several steps, so wait for the last.
    settle_.setSingleShot(true);
    settle_.setInterval(250);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&settle_, &QTimer::timeout, this, &DocumentFile::checkDisk);
}

QString DocumentFile::name() const {
    return !path_.isEmpty() ? QFileInfo(path_).fileName() : !title_.isEmpty() ? title_ : tr("Untitled");
}

QStringList DocumentFile::recentPaths() {
    return QSettings().value("files/recent").toStringList();
}

QStringList DocumentFile::sources() const {
    QStringList paths{path_};
    for (const std::filesystem::path& file : mapFiles_.sources)
        paths << QFileInfo(toQt(toUtf8(file))).absoluteFilePath();
    paths.removeDuplicates();
    return paths;
}

DocumentFile::Stamp DocumentFile::stampOnDisk() const {
    Stamp stamp;
    for (const QString& path : sources())
        stamp.push_back({QFileInfo(path).lastModified(), QFileInfo(path).size()});
    return stamp;
}

void DocumentFile::adopt(const QString& path, const QString& title) {
    constexpr int mostRecent = 10;
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    path_ = path.isEmpty() ? QString() : QFileInfo(path).absoluteFilePath();
    title_ = title;
    if (path_.isEmpty())
        mapFiles_ = {};
    stamp_ = stampOnDisk();
    if (!path_.isEmpty()) {
        // The folder too: a file that is replaced by a rename drops out of the watch.
        for (const QString& source : sources())
            watcher_.addPaths({source, QFileInfo(source).path()});
        QStringList recent = recentPaths();
        recent.removeAll(path_);
        QSettings().setValue("files/recent", (QStringList{path_} + recent).mid(0, mostRecent));
    }
    emit pathChanged();
}

bool DocumentFile::mayDiscard() {
    if (!document_.isModified())
        return true;
    const int answer = ask(QMessageBox::Warning, tr("Save the changes to “%1”?").arg(name()),
                           tr("They are lost if you do not."), {tr("&Save"), tr("&Discard"), tr("Cancel")});
    return answer == 1 || (answer == 0 && save());
}

void DocumentFile::startNew() {
    if (!mayDiscard())
        return;
    document_.load({});
    adopt({});
    emit opened();
}

bool DocumentFile::read(const QString& path, bool quietly) {
    OpenedFile file;
    LoadedScene& loaded = file.loaded;
    std::unique_ptr<ShownScene> shown;
    try {
        const bool finished =
            runWithProgress(tr("Opening %1…").arg(QFileInfo(path).fileName()), [&](const Progress& progress) {
                file = openFile(toPath(path), [&](double done) { progress(0.7 * done); });
                shown = std::make_unique<ShownScene>(loaded.scene, usualGap(loaded.scene));
            });
        if (!finished)
            return false;
    } catch (const std::exception& error) {
        if (quietly)
            emit notice(tr("Not reloaded: %1").arg(error.what()));
        else
            showFailure(tr("The scene could not be opened."), error.what());
        return false;
    }
    mapFiles_ = std::move(file.mapFiles);
    document_.load(std::move(loaded.scene), std::move(shown));
    if (!loaded.warnings.empty())
        emit notice(
            toQt(loaded.warnings[0]) +
            (loaded.warnings.size() > 1 ? " " + tr("(and %1 more)").arg(loaded.warnings.size() - 1) : ""));
    return true;
}

bool DocumentFile::open(const QString& path) {
    if (!mayDiscard() || !read(path, false))
        return false;
    adopt(path);
    emit opened();
    return true;
}

void DocumentFile::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        QApplication::activeWindow(), tr("Open"), QFileInfo(recentPaths().value(0)).path(),
        tr("Scenes and Tiled maps (*.carom *.json *.tmx *.tmj);;All files (*)"));
    if (!path.isEmpty())
        open(path);
}

bool DocumentFile::openExample(const QString& resource, const QString& title) {
    QFile file(resource);
    if (!mayDiscard() || !file.open(QIODevice::ReadOnly))
        return false;
    document_.load(parseScene(file.readAll().toStdString(), title.toStdString()).scene);
    adopt({}, title);
    emit opened();
    return true;
}

bool DocumentFile::recover(const QString& copy, const QString& originalPath) {
    if (!read(copy, false))
        return false;
    document_.history().resetClean();
    // Saving must not overwrite what was saved since the crash.
    adopt(QFileInfo(originalPath).lastModified() > QFileInfo(copy).lastModified() ? QString() : originalPath);
    emit opened();
    return true;
}

bool DocumentFile::save() {
    return path_.isEmpty() || !mapFiles_.empty() ? chooseAndSave() : saveTo(path_);
}

bool DocumentFile::saveTo(const QString& path) {
    document_.cancelGesture();
    try {
        protectMap(mapFiles_, toPath(path));
        saveScene(document_.scene(), toPath(path));
    } catch (const std::exception& error) {
        showFailure(tr("The scene was not saved. It is still open, and the file is as it was."),
                    error.what());
        return false;
    }
    document_.history().setClean();
    mapFiles_ = {};
    adopt(path);
    return true;
}

QString DocumentFile::choosePath(const QString& title, const QString& filter) const {
    const QDir folder = QFileInfo(path_.isEmpty() ? recentPaths().value(0) : path_).dir();
    QFileDialog dialog(QApplication::activeWindow(), title, folder.path(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto useSuffixOf = [&](const QString& chosen) {
        dialog.setDefaultSuffix(chosen.section("*.", 1, 1).section(' ', 0, 0).remove(')'));
    };
    useSuffixOf(filter.section(";;", 0, 0));
    connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    dialog.selectFile(QFileInfo(name()).completeBaseName());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool DocumentFile::chooseAndSave() {
    const QString path = choosePath(tr("Save As"), tr("Scenes (*.carom *.json)"));
    return !path.isEmpty() && saveTo(path);
}

void DocumentFile::checkDisk() {
    if (path_.isEmpty() || stampOnDisk() == stamp_)
        return;
    if (QApplication::activeModalWidget() || QApplication::mouseButtons() != Qt::NoButton)
        return settle_.start();
    adopt(path_);
    const bool exists = QFileInfo::exists(path_);
    const bool reload = exists && (!document_.isModified() ||
                                   ask(QMessageBox::Question, tr("“%1” has changed on disk.").arg(name()),
                                       tr("Reloading loses your unsaved edits."),
                                       {tr("&Keep My Edits"), tr("&Reload"), tr("Cancel")}) == 1);
    if (reload && read(path_, true))
        adopt(path_); // A map may use other files now.
    else if (!reload) // What is open is no longer what is on disk, so closing must ask.
        document_.history().resetClean();
    if (!exists)
        emit notice(tr("“%1” is no longer on disk. Save to write it again.").arg(name()));
}

} // namespace carom
