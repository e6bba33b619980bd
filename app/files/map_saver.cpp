#include "files/map_saver.h"

#include "dialogs/dialogs.h"
#include "formats/diff.h"
#include "formats/tiled/patcher.h"
#include "io/files.h"
#include "strings/strings.h"

#include <carom/error.h>

namespace carom {
namespace {

QString wordsFor(Loss loss) {
    const std::array words{
        Ui::tr("balls and other free shapes, with any joints"),
        Ui::tr("colours"),
        Ui::tr("how shapes move and act in hits"),
        Ui::tr("what is hidden or locked"),
        Ui::tr("the new order of shapes"),
        Ui::tr("names of placed tiles"),
        Ui::tr("the tiles and classes of copies that were reshaped, or have several shapes"),
        Ui::tr("the world's size and tolerance"),
        Ui::tr("the simulation's settings"),
        Ui::tr("which layers collide"),
        Ui::tr("notes, the title and the description"),
        Ui::tr("reference images"),
        Ui::tr("the kept view")};
    static_assert(std::tuple_size_v<decltype(words)> == static_cast<std::size_t>(Loss::View) + 1);
    return words[static_cast<std::size_t>(loss)];
}

} // namespace

std::vector<FileChange> changeOfRules(const OpenLevel& level, const LevelRules& rules) {
    if (rules == level.rulesFile.rules)
        return {};
    if (!level.rulesFile.failure.empty())
        throw Error(level.rulesFile.failure);
    return {{level.rulesFile.path, level.rulesFile.bytes, formatRules(rules)}};
}

const std::string& MapSaver::expectedBytes(const std::filesystem::path& path) const {
    return written_.contains(path) ? written_.at(path) : map_->bytes.at(path);
}

std::optional<std::filesystem::path> MapSaver::changedFile() const {
    for (const auto& [path, first] : map_->bytes)
        try {
            if (readFile(path) != expectedBytes(path))
                return path;
        } catch (const Error&) {
            return path;
        }
    return std::nullopt;
}

MapEdits MapSaver::editsOf(const Document& document) const {
    return {saved_ ? *saved_ : draftOf(map_->model), draftOf(document.savedLevel(), document.saved(), ids_)};
}

std::vector<FileChange> MapSaver::filesFor(const MapChanges& changes, SavedIds& ids) const {
    tiled::Patcher patcher;
    ids = patcher.add(*map_, changes);
    std::map<std::filesystem::path, std::string> wanted;
    for (const auto& [path, bytes] : written_)
        wanted[path] = map_->bytes.at(path);
    for (FileChange& change : patcher.finish())
        wanted[change.path] = std::move(change.after);
    std::vector<FileChange> files;
    for (auto& [path, bytes] : wanted)
        if (const std::string& onDisk = expectedBytes(path); onDisk != bytes)
            files.push_back({path, onDisk, std::move(bytes)});
    return files;
}

QString MapSaver::describe(const std::vector<FileChange>& files, const std::set<Loss>& losses) const {
    const std::filesystem::path& own = map_->model.files[0];
    QStringList lines{files.empty() ? tr("No file changes.")
                                    : tr("These files change, in the edited places alone:")};
    for (const FileChange& file : files) {
        const QString name =
            "  •  " + toQt(printable(pathText(file.path.lexically_proximate(own.parent_path()))));
        lines << (file.path == own ? name
                  : map_->bytes.contains(file.path)
                      ? tr("%1, a tileset: its shapes change in every map that shares it").arg(name)
                      : tr("%1, the rules of every map in its folder and below").arg(name));
    }
    QStringList lost;
    for (const Loss loss : losses)
        lost << wordsFor(loss);
    if (!lost.isEmpty())
        lines << ""
              << tr("A map cannot hold these, so only a scene would keep them: %1.").arg(lost.join("; "));
    return lines.join('\n');
}

MapSaver::Outcome MapSaver::save(Document& document, bool alwaysAsks) {
    using enum QMessageBox::ButtonRole;
    const QString name = fromPath(map_->model.files[0].filename());
    const OpenLevel& level = document.level();
    try {
        MapChanges changes;
        std::vector<FileChange> files;
        SavedIds ids;
        MapDraft draft;
        runToEnd(tr("Saving %1…").arg(name), [&] {
            const Level edited = document.savedLevel();
            changes = changesIn(edited, document.saved());
            files = filesFor(changes, ids);
            draft = draftOf(edited, document.saved(), ids);
            draft.settings.world = worldOf(map_->model.world);
        });
        const std::size_t ofMap = files.size();
        std::ranges::move(changeOfRules(level, level.state.rules), std::back_inserter(files));
        if (files.empty() && document.isOnlyCopy())
            throw Error(tr("It has changed on disk, or is gone, since it was read.").toStdString());
        const bool hasNewLoss = !std::ranges::includes(agreedLosses_, changes.losses);
        if (files.empty() && !hasNewLoss)
            return Outcome::Unchanged;

        if (alwaysAsks || hasNewLoss || std::ranges::any_of(files, [&](const FileChange& file) {
                return !written_.contains(file.path);
            })) {
            std::string diff;
            for (const FileChange& file : files)
                diff += diffOf({file.path.filename(), file.before, file.after});
            const QString comments = files.size() > ofMap && level.rulesFile.hasComments
                                         ? "\n\n" + tr("The comments in the rules are not kept.")
                                         : "";
            const auto answer =
                ask(QMessageBox::Question, tr("Save the changes into the map “%1”?").arg(name),
                    describe(files, changes.losses) + comments,
                    {{AcceptRole, tr("Save to &Map")},
                     {ActionRole, tr("Save as &Scene…")},
                     {RejectRole, tr("Cancel")}},
                    toQt(diff.substr(0, 200'000)));
            if (answer != AcceptRole)
                return answer == ActionRole ? Outcome::AsScene : Outcome::NotSaved;
        }
        runToEnd(tr("Saving %1…").arg(name), [&] { writeAllOrNone(files); });
        if (files.size() > ofMap)
            document.setRulesFile(parseRules(files.back().after, files.back().path));
        for (FileChange& file : std::span(files).first(ofMap))
            written_[file.path] = std::move(file.after);
        agreedLosses_.merge(changes.losses);
        saved_ = std::move(draft);
        ids_ = std::move(ids);
        return Outcome::Saved;
    } catch (const std::exception& error) {
        const auto answer =
            ask(QMessageBox::Warning, tr("The map was not saved. Your edits are still open."),
                toQt(messageOf(error)), {{RejectRole, tr("OK")}, {ActionRole, tr("Save as &Scene…")}});
        return answer == ActionRole ? Outcome::AsScene : Outcome::NotSaved;
    }
}

} // namespace carom
