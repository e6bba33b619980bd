#include "files/autosave.h"

#include "dialogs/dialogs.h"
#include "io/files.h"
#include "level/draft_file.h"
#include "strings/strings.h"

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

/// The bytes of a file. Empty if it cannot be read.
QByteArray noteIn(const QString& path) {
    QFile note(path);
    return note.open(QIODevice::ReadOnly) ? note.readAll() : QByteArray();
}

/// The JSON of the ".level" file: the unsaved work that a scene cannot hold, which is the rules and a map's
/// edits. It has both the saved and the edited state of each, so that they can be merged with what is on disk
/// by then.
QByteArray noteOn(const LevelRules& savedRules, const LevelRules& rules,
                  const std::optional<MapEdits>& edits) {
    QJsonObject note{{"savedRules", toQt(formatRules(savedRules))}, {"rules", toQt(formatRules(rules))}};
    if (edits) {
        note["base"] = toQt(formatDraft(edits->base));
        note["mine"] = toQt(formatDraft(edits->mine));
    }
    return QJsonDocument(note).toJson();
}

/// The map edits in a ".level" file. Empty if it has none, or is damaged.
std::optional<MapEdits> editsIn(const QJsonDocument& note) {
    try {
        return MapEdits{parseDraft(note["base"].toString().toStdString()),
                        parseDraft(note["mine"].toString().toStdString())};
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool recoverCopy(DocumentFile& file, const QString& base, const QString& original) {
    const QJsonDocument note = QJsonDocument::fromJson(noteIn(base + ".level"));
    const std::optional<MapEdits> edits = editsIn(note);
    if (!(edits ? file.recoverMap(base + ".carom", original, *edits)
                : file.recover(base + ".carom", original, noteIn(base + ".digest"))))
        return false;
    const auto rulesAt = [&](const char* key) {
        return parseRules(note[key].toString("{}").toStdString(), rulesFileName).rules;
    };
    try {
        file.recoverRules(rulesAt("savedRules"), rulesAt("rules"));
    } catch (const Error& error) {
        showFailure(Autosave::tr("The unsaved rules could not be recovered."), toQt(error.what()));
    }
    return true;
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
        // Copying a huge scene stalls the window, so the delay grows: 1 s, plus 1 ms for every 20 shapes.
        if (!timer_.isActive())
            timer_.start(1000 + static_cast<int>(document_.saved().shapes.size() / 20));
    };
    connect(&document, &Document::modifiedChanged, this, schedule);
    connect(&document, &Document::changed, this, [schedule](const Changes& changes) {
        if (changes.rules)
            schedule();
    });
}

Autosave::~Autosave() {
    writing_.waitForFinished();
    removeCopy(base_);
}

void Autosave::write() {
    writing_.waitForFinished();
    if (!document_.isModified() && !document_.level().hasUnsavedRules())
        return removeCopy(base_);
    QDir().mkpath(folder());
    if (!lock_.isLocked())
        lock_.tryLock();
    writing_ = QtConcurrent::run([this, path = file_.path(), scene = document_.saved(),
                                  digest = file_.digest(), savedRules = document_.level().rulesFile.rules,
                                  rules = document_.level().state.rules, edits = file_.mapEdits()] {
        try {
            writeFile(toPath(base_ + ".path"), path.toStdString());
            writeFile(toPath(base_ + ".digest"), digest.toStdString());
            writeFile(toPath(base_ + ".level"), noteOn(savedRules, rules, edits).toStdString());
            saveScene(scene, toPath(base_ + ".carom"));
        } catch (const std::exception& error) {
            emit notice(tr("Autosave failed: %1").arg(toQt(messageOf(error))));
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
        if (answer == QMessageBox::AcceptRole && recoverCopy(file_, base, original)) {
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
