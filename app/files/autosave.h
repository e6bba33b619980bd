#pragma once

#include "files/document_file.h"

#include <QFuture>
#include <QLockFile>

namespace carom {

/// Keeps a copy of unsaved work beside a lock. A copy whose lock's owner has died is left from a crash.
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
    /// With ".carom" the copy, with ".path" and ".digest" those of its file, with ".level" what the copy does
    /// not tell, and with ".lock" the lock.
    QString base_;
    QLockFile lock_;
    QTimer timer_;
    QFuture<void> writing_;
};

} // namespace carom
