#include "contacts/live_contacts.h"

#include <utility>

namespace carom {

LiveContacts::LiveContacts(const Scene& scene, const ContactOptions& options)
    : finder_(scene, options), list_(finder_.makeList()) {
    for (Index index = 0; index < finder_.size(); ++index)
        applyRulesTo(index);
    findAll(Effort::Full);
    findRelations();
}

void LiveContacts::applyRulesTo(Index index) {
    findings_.erase(index);
    for (const Finding& finding : finder_.findingsOf(index))
        findings_.emplace_hint(findings_.end(), index, finding);
}

/// Lets all pairs pass, and notes those that touch or were hurried.
PairFilter LiveContacts::noting(Effort effort) {
    const auto note = [this, effort](const Contact& contact) {
        if (contact.relation == Relation::Touching)
            touches_[contact.a] = touches_[contact.b] = true;
        if (contact.separation.approximate && effort == Effort::Hurried)
            hurried_.emplace(contact.a, contact.b);
        return true;
    };
    return {.lists = note, .effort = effort};
}

void LiveContacts::findAll(Effort effort) {
    touches_.assign(finder_.size(), false);
    finder_.findAll(list_, noting(effort));
}

bool LiveContacts::refine() {
    const auto pairs = std::exchange(hurried_, {});
    for (const auto& [a, b] : pairs)
        if (const Contact* listed = list_.find(a, b); listed && listed->separation.approximate)
            list_.setSeparation(*listed, finder_.measure(a, b).separation);
    return !pairs.empty();
}

Box LiveContacts::apply(std::span<const Move> moves, Effort effort) {
    const bool startsOver = contacts().missesFindings || (contacts().truncated && finder_.areMany(moves));
    std::set<Index> formerNeighbours;
    if (contacts().truncated && !startsOver)
        for (const Move& move : moves)
            finder_.forEachIn(finder_.fatBoxOf(move.index), [&](Index other) {
                formerNeighbours.insert(other);
                return true;
            });
    finder_.apply(moves);
    for (const Move& move : moves)
        applyRulesTo(move.index);
    if (startsOver)
        findAll(effort);
    else
        findAround(moves, formerNeighbours, effort);

    const std::vector<Relation> before = std::move(relations_);
    findRelations();
    Box changed = emptyBox;
    for (Index index = 0; index < finder_.size(); ++index)
        if (relations_[index] != before[index])
            changed = merged(changed, bounds(geometry(index)));
    return changed;
}

void LiveContacts::findAround(std::span<const Move> moves, const std::set<Index>& formerNeighbours,
                              Effort effort) {
    std::vector<bool> moved(finder_.size());
    for (const Move& move : moves)
        moved[move.index] = true;
    for (const Index index : formerNeighbours)
        touches_[index] = finder_.relationOf(index) != Relation::Apart;
    const bool wasWhole = !contacts().truncated;
    finder_.findAround(moves, moved, list_, noting(effort));
    if (wasWhole && contacts().truncated)
        findAll(effort);
}

void LiveContacts::findRelations() {
    relations_.assign(finder_.size(), Relation::Apart);
    for (const Contact& contact : contacts().pairs)
        for (const Index index : {contact.a, contact.b})
            relations_[index] = std::max(relations_[index], contact.relation);
    if (!contacts().truncated)
        return;
    for (Index index = 0; index < finder_.size(); ++index) {
        Relation& closest = relations_[index];
        if (!contacts().missesFindings)
            closest = std::max(closest, touches_[index] ? Relation::Touching : Relation::Apart);
        // Copies of one shape have the same relation. Without this, each of a million equal points would
        // search all the others.
        else if (index > 0 && finder_.areTwins(index, index - 1))
            closest = relations_[index - 1];
        else if (closest != Relation::Overlapping)
            closest = finder_.relationOf(index);
    }
}

} // namespace carom
