#pragma once

#include "document/document.h"
#include "files/disk_watch.h"
#include "files/file_reading.h"
#include "files/map_saver.h"
#include "formats/format.h"

#include <QMessageBox>

namespace carom {

/// Opens, saves and reloads the document's file. Whatever could lose work asks first, and whatever fails says
/// why and leaves the open scene as it was. Functions return false if cancelled or failed.
class DocumentFile : public QObject {
    Q_OBJECT
public:
    explicit DocumentFile(Document& document);

    /// The absolute path of the open file. Empty for a scene that has not been saved yet.
    const QString& path() const { return path_; }
    QString name() const;
    /// The open Tiled map and the files that it uses, which only saveToMap() writes. Empty for a scene.
    const MapFiles& mapFiles() const { return mapFiles_; }
    /// A hash of a scene's file as it was last opened or saved; empty if there is no file.
    const QByteArray& digest() const { return digest_; }
    /// The open map as last read or saved, and as edited. Empty for a scene.
    std::optional<MapEdits> mapEdits() const;
    static QStringList recentPaths();

    /// Offers to save any unsaved work. Returns true if the document may now be replaced or closed.
    bool mayDiscard();
    /// Asks whether the new scene is for physics or for a game.
    void startNew();
    /// Opens a scene, a map, or a game's folder, world or project.
    bool open(const QString& path);
    void chooseAndOpen();
    void chooseAndOpenGame();
    /// Opens another map of the open game. Unsaved rules go along, if that map has the same rules file.
    bool openInGame(const std::filesystem::path& map);
    /// Opens a scene that has no file. Its title serves as its name.
    bool openExample(Scene scene);
    /// Opens an autosaved copy as unsaved changes to `originalPath`, which had `originalDigest`.
    bool recover(const QString& copy, const QString& originalPath, const QByteArray& originalDigest);
    /// Opens a map as it is on disk now, and merges the autosaved `edits` into it. If the map cannot be
    /// opened, the user may open the autosaved `copy` as an untitled scene.
    bool recoverMap(const QString& copy, const QString& mapPath, const MapEdits& edits);
    /// Merges autosaved changes of the rules, from `base` to `mine`, into the rules of the open level.
    void recoverRules(const LevelRules& base, const LevelRules& mine);

    /// Saves to the open file, or asks for a name if there is none. For a map, this asks the first time
    /// whether to save into it.
    bool save();
    bool saveToMap(bool alwaysAsks = true);
    bool saveRules(const LevelRules& rules);
    bool saveTo(const QString& path);
    bool chooseAndSave();
    /// Asks for a file to write, named after the scene, that is no part of a Tiled map. Empty if cancelled.
    QString choosePath(const QString& title, Content content) const;

signals:
    void pathChanged();
    /// A different scene is in the document. Not emitted for a reload.
    void opened();
    void notice(const QString& text);
    /// The last notice() about the file on disk no longer holds.
    void noticeOutdated();
    /// Whatever is half typed or half drawn should go into the document now.
    void aboutToSaveOrDiscard();
    /// A scene is about to be written, so the window should store its view in the document.
    void viewWanted();

private:
    enum class Reading { Opening, InGame, Reloading };

    std::optional<ReadDocument> fetch(const QString& path, Reading reading);
    void load(ReadDocument file);
    bool read(const QString& path);
    /// Makes a file the open one, without asking about unsaved work.
    bool switchTo(const QString& path, Reading reading);
    bool mayDiscardEdits();
    bool sharesRulesWith(const QString& path) const;
    /// Loads a map with these edits carried over. Returns false if the user cancels.
    bool loadWithEdits(ReadDocument file, const MapEdits& edits, const QString& changedName);
    /// Reloads the open file after the file `changed`, which may be one that it uses, has changed on disk.
    /// Returns false if the user declines. A file that cannot be read gets a notice.
    bool reload(const QString& changed);
    /// Makes `path` the document's file: lists it as recent, and watches it and the files that it uses.
    void adopt(const QString& path, const QString& title = {});
    void protect(const QString& path) const;
    QMessageBox::ButtonRole askBeforeReplacingOwnFile() const;
    bool mayDiscardRules();
    /// One of the open files that is no longer as it was read or saved; empty if there is none.
    QString changedFile() const;
    /// Merges changes of the rules file on disk into the open level. Returns false if the user cancels, and
    /// then asks again next time.
    bool followRules();
    void followDisk();

    Document& document_;
    QString path_;
    QString title_; ///< The title of an open example.
    MapFiles mapFiles_;
    std::optional<MapSaver> mapSaver_;
    QByteArray digest_;
    bool hasComments_ = false; ///< The file has comments, which saving would lose.
    DiskWatch watch_;
};

} // namespace carom
