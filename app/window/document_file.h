#pragma once

#include "document/document.h"
#include "formats/tiled/tiled.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>

namespace carom {

/// Where the document came from and goes to. Whatever could lose work asks first, and whatever fails says
/// why and leaves the open scene as it was. Functions return false if cancelled or failed.
class DocumentFile : public QObject {
    Q_OBJECT
public:
    explicit DocumentFile(Document& document);

    /// Empty for a scene that has not been saved yet.
    const QString& path() const { return path_; }
    QString name() const;
    /// If a Tiled map is open: it and the files that it uses, none of which is ever written.
    const MapFiles& mapFiles() const { return mapFiles_; }
    static QStringList recentPaths();

    bool mayDiscard();
    void startNew();
    bool open(const QString& path);
    void chooseAndOpen();
    /// `resource` is a scene built into the editor.
    bool openExample(const QString& resource, const QString& title);
    /// Opens an autosaved copy as unsaved changes to `originalPath`.
    bool recover(const QString& copy, const QString& originalPath);

    bool save();
    bool saveTo(const QString& path);
    bool chooseAndSave();
    /// Asks for a file to write, named after the scene. Empty if cancelled.
    QString choosePath(const QString& title, const QString& filter) const;

signals:
    void pathChanged();
    /// A different scene is in the document. A reload is not.
    void opened();
    void notice(const QString& text);

private:
    using Stamp = QList<std::pair<QDateTime, qint64>>;

    bool read(const QString& path, bool quietly);
    void adopt(const QString& path, const QString& title = {});
    QStringList sources() const;
    Stamp stampOnDisk() const;
    void checkDisk();

    Document& document_;
    QString path_;
    QString title_; ///< Of an example.
    MapFiles mapFiles_;
    Stamp stamp_;
    QFileSystemWatcher watcher_;
    QTimer settle_;
};

} // namespace carom
