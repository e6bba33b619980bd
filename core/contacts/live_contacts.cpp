#include "contacts/live_contacts.h"

#include <utility>

namespace carom {

void LiveContacts::Tally::add(Relation relation, int count) {
    if (relation != Relation::Apart)
        (relation == Relation::Touching ? touches : overlaps) += static_cast<std::uint32_t>(count);
}

LiveContacts::LiveContacts(const Scene& scene, const ContactOptions& options)
    : finder_(scene, options), list_(finder_.makeList()) {
    for (Index index = 0; index < finder_.size(); ++index)
        applyRulesTo(index);
    findAll(Effort::Full);
}

void LiveContacts::applyRulesTo(Index index) {
    findings_.erase(index);
    for (const Finding& finding : finder_.findingsOf(index))
        findings_.emplace_hint(findings_.end(), index, finding);
}

/// A filter that keeps every pair, and records in `hurried_` those that a hurried search left approximate.
PairFilter LiveContacts::noting(Effort effort) {
    const auto note = [this, effort](const Contact& contact) {
        if (contact.separation.approximate && effort == Effort::Hurried)
            hurried_.emplace(contact.a, contact.b);
        return true;
    };
    return {.lists = note, .effort = effort};
}

void LiveContacts::findAll(Effort effort) {
    tallies_.reserve(withRoomToGrow(finder_.size()));
    tallies_.assign(finder_.size(), {});
    touchCount_ = 0;
    const auto tally = [this, note = noting(effort).lists](const Contact& contact) {
        tallies_[contact.a].add(contact.relation, 1);
        tallies_[contact.b].add(contact.relation, 1);
        touchCount_ += contact.relation == Relation::Touching ? 1 : 0;
        return note(contact);
    };
    finder_.findAll(list_, {.lists = tally, .effort = effort});
    if (!contacts().missesFindings)
        return;
    for (Index index = 0; index < finder_.size(); ++index) {
        // Copies of one shape have the same relation. Without this, each of a million equal points would
        // search all the others.
        if (index > 0 && finder_.areTwins(index, index - 1))
            tallies_[index] = tallies_[index - 1];
        else if (relationOf(index) != Relation::Overlapping)
            tallies_[index].add(finder_.relationOf(index), 1);
    }
}

/// Searches the whole scene again. Returns a box around the shapes whose relation has changed.
Box LiveContacts::findAllAgain(Effort effort) {
    const std::vector<Tally> before = std::exchange(tallies_, {});
    findAll(effort);
    Box changed = emptyBox;
    for (Index index = 0; index < finder_.size(); ++index)
        if (relationOf(index) != before[index].closest())
            changed = merged(changed, bounds(geometry(index)));
    return changed;
}

bool LiveContacts::refine() {
    const auto pairs = std::exchange(hurried_, {});
    for (const auto& [a, b] : pairs)
        if (const Contact* listed = list_.find(a, b); listed && listed->separation.approximate)
            list_.setSeparation(*listed, finder_.measure(a, b).separation);
    return !pairs.empty();
}

/// The pairs that `shapes` are in before they change. Empty if the change cannot be followed pair by pair, so
/// that the whole scene must be searched again.
std::optional<LiveContacts::FormerPairs> LiveContacts::formerPairsOf(std::span<const Index> shapes) const {
    if (contacts().missesFindings || (contacts().truncated && finder_.areMany(shapes.size())))
        return std::nullopt;
    const std::vector<Contact>& pairs = contacts().pairs;
    FormerPairs former;
    const auto noteListed = [&](const Contact& contact) {
        former.all.push_back({contact.a, contact.b, contact.relation});
        former.places.push_back(static_cast<Index>(&contact - pairs.data()));
    };
    // Looking up one shape's pairs takes about as long as scanning this many pairs of the list.
    constexpr std::size_t pairsForAShape = 500;
    if (!contacts().truncated && shapes.size() * pairsForAShape > pairs.size()) {
        const std::vector<bool> marked = finder_.marksOf(shapes);
        for (const Contact& contact : pairs)
            if (marked[contact.a] || marked[contact.b])
                noteListed(contact);
        return former;
    }
    finder_.forEachCandidate(shapes, [&](Index a, Index b) {
        if (const Contact* contact = listed(a, b))
            noteListed(*contact);
        else if (contacts().truncated && finder_.mayPair(a, b) &&
                 finder_.measure(a, b).relation == Relation::Touching)
            former.all.push_back({a, b, Relation::Touching});
        return true;
    });
    std::sort(former.places.begin(), former.places.end());
    return former;
}

/// Puts the pairs that `shapes` have now in the place of the former ones. Returns a box around the shapes
/// whose relation has changed; or nothing, with the tallies as they were, if all must be searched again.
std::optional<Box> LiveContacts::replacePairs(const FormerPairs& former, std::span<const Index> shapes,
                                              Effort effort) {
    ContactList found = finder_.makeList();
    finder_.findAround(shapes, found, noting(effort));
    if (found.contacts().truncated)
        return std::nullopt;
    list_.replace(former.places, found.contacts().pairs);
    touchCount_ += found.count(Relation::Touching);
    touchCount_ -=
        static_cast<std::size_t>(std::ranges::count(former.all, Relation::Touching, &Pair::relation));
    if (contacts().missesFindings || (contacts().truncated && list_.hasRoomForTouches(touchCount_)))
        return std::nullopt;

    Box changed = emptyBox;
    const auto tally = [&](const auto& pair, int count) {
        for (const Index index : {pair.a, pair.b}) {
            if (index == Renumbering::gone)
                continue;
            const Relation before = relationOf(index);
            tallies_[index].add(pair.relation, count);
            if (relationOf(index) != before)
                changed = merged(changed, bounds(geometry(index)));
        }
    };
    // The new pairs come first, so that a relation that lasts is not seen to end and begin again.
    for (const Contact& contact : found.contacts().pairs)
        tally(contact, 1);
    for (const Pair& pair : former.all)
        tally(pair, -1);
    return changed;
}

Box LiveContacts::apply(std::span<const Move> moves, Effort effort) {
    const std::vector<Index> shapes = listOf(moves, [](const Move& move) { return move.index; });
    const std::optional<FormerPairs> former = formerPairsOf(shapes);
    finder_.apply(moves);
    for (const Index index : shapes)
        applyRulesTo(index);
    const std::optional<Box> changed = former ? replacePairs(*former, shapes, effort) : std::nullopt;
    return changed ? *changed : findAllAgain(effort);
}

Box LiveContacts::restructure(const Scene& scene, const Renumbering& renumbering,
                              std::span<const Move> inserted, std::size_t maxContacts) {
    std::optional<FormerPairs> former = formerPairsOf(renumbering.removed());
    finder_.restructure(scene, renumbering, inserted, maxContacts);
    renumbering.shift(tallies_);
    renumbering.rekey(findings_);
    for (auto& [index, finding] : findings_)
        finding.shape = index;
    for (const Index index : renumbering.inserted()) {
        tallies_[index] = {};
        applyRulesTo(index);
    }
    for (const auto& [a, b] : std::exchange(hurried_, {}))
        if (renumbering(a) != Renumbering::gone && renumbering(b) != Renumbering::gone)
            hurried_.emplace(renumbering(a), renumbering(b));

    if (former) {
        list_.replace(std::exchange(former->places, {}), {});
        list_.renumber(renumbering);
        for (Pair& pair : former->all)
            pair = {renumbering(pair.a), renumbering(pair.b), pair.relation};
    }
    list_.takeCapsOf(finder_.makeList());
    if (const auto changed =
            former ? replacePairs(*former, renumbering.inserted(), Effort::Full) : std::nullopt)
        return *changed;
    // Which pairs a truncated list holds depends on the spatial index's order, so the index is built afresh.
    finder_.makeIndex();
    return findAllAgain(Effort::Full);
}

} // namespace carom
