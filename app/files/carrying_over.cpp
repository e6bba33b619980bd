#include "files/carrying_over.h"

#include "dialogs/dialogs.h"
#include "level/draft_merge.h"
#include "strings/strings.h"

namespace carom {
namespace {

QString wordsFor(const Conflict& conflict) {
    const std::array forms{
        Ui::tr("Object %1, which you deleted"),
        Ui::tr("Object %1, which is deleted on disk"),
        Ui::tr("The place or the outline of object %1"),
        Ui::tr("The name of object %1"),
        Ui::tr("The layer of object %1"),
        Ui::tr("The class of object %1"),
        Ui::tr("The property %2 of object %1"),
        Ui::tr("The tile's shape %1"),
        Ui::tr(
            "The tile's shape %1, which the map no longer has, so your edit of it is lost unless you cancel"),
        Ui::tr("The rule %1")};
    static_assert(std::tuple_size_v<decltype(forms)> == static_cast<std::size_t>(Conflict::Kind::Rule) + 1);
    const QString& form = forms[static_cast<std::size_t>(conflict.kind)];
    const QString subject = toQt(printable(conflict.subject));
    const QString thing = conflict.kind == Conflict::Kind::Property
                              ? form.arg(subject, toQt(printable(conflict.property)))
                              : form.arg(subject);
    const auto& [mine, theirs] = conflict.values;
    return mine == theirs ? thing
                          : Ui::tr("%1: yours is %2, and theirs is %3")
                                .arg(thing, toQt(inQuotes(mine)), toQt(inQuotes(theirs)));
}

template <class Content>
std::optional<Content> mergedByAsking(const Content& base, const Content& mine, const Content& theirs,
                                      const QString& file) {
    using enum QMessageBox::ButtonRole;
    constexpr std::size_t mostListed = 10;
    Merged<Content> merged = mergeOf(base, mine, theirs, Winner::Mine);
    if (merged.conflicts.empty())
        return std::move(merged.content);
    QStringList lines{Ui::tr("You changed these too. All other changes are kept, from both sides.")};
    for (const Conflict& conflict :
         std::span(merged.conflicts).first(std::min(merged.conflicts.size(), mostListed)))
        lines << "  •  " + wordsFor(conflict);
    if (merged.conflicts.size() > mostListed)
        lines << "  " + Ui::tr("…and %1 more.").arg(merged.conflicts.size() - mostListed);
    const auto answer =
        ask(QMessageBox::Question, Ui::tr("“%1” has changed on disk.").arg(file), lines.join('\n'),
            {{AcceptRole, Ui::tr("&Keep Mine")},
             {DestructiveRole, Ui::tr("&Take Theirs")},
             {RejectRole, Ui::tr("Cancel")}});
    if (answer == RejectRole)
        return std::nullopt;
    return answer == AcceptRole ? std::move(merged.content)
                                : mergeOf(base, mine, theirs, Winner::Theirs).content;
}

} // namespace

std::optional<MapDraft> mergedWithDisk(const MapEdits& edits, const TileMap& onDisk, const QString& file) {
    return mergedByAsking(edits.base, edits.mine, draftOf(onDisk), file);
}

std::optional<LevelRules> mergedWithDisk(const LevelRules& base, const LevelRules& mine,
                                         const LevelRules& onDisk) {
    return mergedByAsking(base, mine, onDisk, toQt(rulesFileName));
}

} // namespace carom
