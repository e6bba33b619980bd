#include "window/autosave.h"

#include "strings/strings.h"
#include "window/dialogs.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QStandardPaths>
#include <QUuid>
#include <QtConcurrentRun>

namespace carom {
namespace {

constexpr std::array partsOfACopy{".path", ".digest", ".level", ".carom"};

void removeCopy(const QString& base) {
    for (const char* suffix : partsOfACopy)
        QFile::remove(base + suffix);
}

/// Empty if there is no such file.
QByteArray noteIn(const QString& path) {
    QFile note(path);
    return note.open(QIODevice::ReadOnly) ? note.readAll() : QByteArray();
}

/// What a map's scene does not tell of its edits. Empty for a scene.
QByteArray noteOn(const OpenLevel& level) {
    QJsonObject copies;
    for (const auto& [id, part] : level.state.copies)
        copies[toQt(id)] = qint64{part};
    return level.map ? QJsonDocument(
                           QJsonObject{{"rules", toQt(formatRules(level.state.rules))}, {"copies", copies}})
                           .toJson()
                     : QByteArray();
}

std::optional<LevelState> levelStateIn(const QByteArray& note) {
    const QJsonDocument json = QJsonDocument::fromJson(note);
    const QJsonObject copies = json["copies"].toObject();
    if (!json.isObject())
        return std::nullopt;
    LevelState state{parseRules(json["rules"].toString().toStdString(), rulesFileName).rules};
    for (const QString& id : copies.keys())
        state.copies[id.toStdString()] = static_cast<Index>(copies[id].toInteger());
    return state;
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
            timer_.start(1000 + static_cast<int>(document_.saved().shapes.size() / 20));
    };
    connect(&document, &Document::modifiedChanged, this, schedule);
}

Autosave::~Autosave() {
    writing_.waitForFinished();
    removeCopy(base_);
}

void Autosave::write() {
    writing_.waitForFinished();
    if (!document_.isModified())
        return removeCopy(base_);
    QDir().mkpath(folder());
    if (!lock_.isLocked())
        lock_.tryLock();
    writing_ = QtConcurrent::run([this, path = file_.path(), scene = document_.saved(),
                                  digest = file_.digest(), level = noteOn(document_.level())] {
        try {
            writeFile(toPath(base_ + ".path"), path.toStdString());
            writeFile(toPath(base_ + ".digest"), digest.toStdString());
            writeFile(toPath(base_ + ".level"), level.toStdString());
            saveScene(scene, toPath(base_ + ".carom"));
        } catch (const std::exception& error) {
            emit notice(tr("Autosave failed: %1").arg(error.what()));
        }
    });
}

bool Autosave::offerRecovery() {
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.carom"}, QDir::Files, QDir::Time)) {
        const QString base = copy.dir().filePath(copy.completeBaseName());
        QLockFile lock(base + ".lock");
        lock.setStaleLockTime(0);
        if (!lock.tryLock())
            continue;
        const QString original = QString::fromUtf8(noteIn(base + ".path"));
        const auto answer =
            ask(QMessageBox::Question, tr("Carom was not closed properly. Recover the unsaved work?"),
                tr("%1, last changed %2")
                    .arg(original.isEmpty() ? tr("An untitled scene") : original,
                         QLocale().toString(copy.lastModified(), QLocale::ShortFormat)),
                {{QMessageBox::AcceptRole, tr("&Recover")},
                 {QMessageBox::DestructiveRole, tr("&Discard")},
                 {QMessageBox::RejectRole, tr("Ask Next Time")}});
        const QByteArray digest = noteIn(base + ".digest");
        const std::optional<LevelState> level = levelStateIn(noteIn(base + ".level"));
        if (answer == QMessageBox::AcceptRole &&
            (level ? file_.recoverMap(copy.filePath(), original, digest, *level)
                   : file_.recover(copy.filePath(), original, digest))) {
            // The copy becomes this editor's own, so the work is on disk at every moment.
            lock_.tryLock();
            for (const char* suffix : partsOfACopy)
                QFile::rename(base + suffix, base_ + suffix);
            return true;
        }
        if (answer == QMessageBox::DestructiveRole)
            removeCopy(base);
    }
    return false;
}

} // namespace carom
