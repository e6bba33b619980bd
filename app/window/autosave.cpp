#include "window/autosave.h"

#include "drawing/strings.h"
#include "window/dialogs.h"

#include <carom/scene_file.h>

#include <QDir>
#include <QLocale>
#include <QStandardPaths>
#include <QUuid>

namespace carom {
namespace {

void removeCopy(const QString& base) {
    QFile::remove(base + ".carom");
    QFile::remove(base + ".path");
}

} // namespace

QString Autosave::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Autosave::Autosave(Document& document, DocumentFile& file)
    : document_(document), file_(file), base_(folder() + "/" + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(base_ + ".lock") {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    const auto schedule = [this] {
        // Copying a huge scene is felt, so that is done less often.
        if (!timer_.isActive())
            timer_.start(1000 + static_cast<int>(document_.scene().shapes.size() / 20));
    };
    connect(&document.history(), &QUndoStack::indexChanged, this, schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this, schedule);
}

Autosave::~Autosave() {
    document_.history().disconnect(this);
    if (writing_.valid())
        writing_.wait();
    removeCopy(base_);
}

void Autosave::awaitWrite() {
    try {
        if (writing_.valid())
            writing_.get();
    } catch (const std::exception& error) {
        emit notice(tr("Autosave failed: %1").arg(error.what()));
    }
}

void Autosave::write() {
    awaitWrite();
    if (!document_.isModified())
        return removeCopy(base_);
    QDir().mkpath(folder());
    if (!lock_.isLocked())
        lock_.tryLock();
    writing_ = std::async(std::launch::async, [scene = document_.scene(), base = base_,
                                               path = file_.mapFiles().empty() ? file_.path() : QString()] {
        writeFile(toPath(base + ".path"), path.toStdString());
        saveScene(scene, toPath(base + ".carom"));
    });
}

bool Autosave::offerRecovery() {
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.carom"}, QDir::Files, QDir::Time)) {
        const QString base = copy.dir().filePath(copy.completeBaseName());
        QLockFile lock(base + ".lock");
        lock.setStaleLockTime(0);
        if (!lock.tryLock())
            continue;
        QFile note(base + ".path");
        const QString original =
            note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : QString();
        const int answer =
            ask(QMessageBox::Question, tr("Carom was not closed properly. Recover the unsaved work?"),
                tr("%1, last changed %2")
                    .arg(original.isEmpty() ? tr("An untitled scene") : original,
                         QLocale().toString(copy.lastModified(), QLocale::ShortFormat)),
                {tr("&Recover"), tr("&Discard"), tr("Ask Next Time")});
        if (answer == 0 && file_.recover(copy.filePath(), original)) {
            // The copy becomes this editor's own, so the work is on disk at every moment.
            lock_.tryLock();
            QFile::rename(base + ".path", base_ + ".path");
            QFile::rename(base + ".carom", base_ + ".carom");
            return true;
        }
        if (answer == 1)
            removeCopy(base);
    }
    return false;
}

} // namespace carom
