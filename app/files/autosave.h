#pragma once

#include "files/document_file.h"

#include <QFuture>
#include <QLockFile>

namespace carom {

/// Keeps a recovery copy of unsaved work, beside a lock file. If the process that holds a lock has died, its
/// copy is left from a crash.
class Autosave : public QObject {
    Q_OBJECT
public:
    Autosave(Document& document, DocumentFile& file);
    ~Autosave() override;

    static QString folder();
    /// Asks about what crashes left behind. Returns true if a scene was recovered.
    bool offerRecovery();

signals:
    void notice(const QString& text);

private:
    void write();

    Document& document_;
    DocumentFile& file_;
    /// The path of the recovery files, without a suffix. ".carom" is the copy of the scene, ".path" and
    /// ".digest" have the original file's path and hash, ".level" has the unsaved rules and map edits, and
    /// ".lock" is the lock.
    QString base_;
    QLockFile lock_;
    QTimer timer_;
    QFuture<void> writing_;
};

} // namespace carom
