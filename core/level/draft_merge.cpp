#include "level/draft_merge.h"

#include "geometry/congruence.h"

namespace carom {
namespace {

/// Whether two outlines are equal but for rounding to six digits. Tiled rounds every number so whenever it
/// saves XML, and that must not count as a change on their side.
bool isSameAfterRounding(const Geometry& a, const Geometry& b) {
    const Box box = merged(merged(bounds(a), bounds(b)), {});
    return isSameOutline(a, b, 3e-5 * longerSide(box));
}

Geometry placeOf(const DraftObject& object) {
    return object.frame.empty() ? object.shape.geometry : Polyline{object.frame};
}

template <class Value>
std::optional<Value> valueAt(const Value* value) {
    return value ? std::optional(*value) : std::nullopt;
}

std::string subjectOf(const DraftObject& object) {
    const std::string& name = object.shape.name.empty() ? object.wholeLabels.className : object.shape.name;
    return name.empty() ? object.shape.id : concat(object.shape.id, " (", name, ")");
}

class Merger {
public:
    explicit Merger(Winner winner) : winner_(winner) {}

    /// Whether the merge takes my version of one item. If both sides changed the item and do not `agree`, it
    /// records `conflict`, and the winner decides.
    bool takesMine(bool iChanged, bool theyChanged, bool agree, const Conflict& conflict) {
        if (!iChanged || agree)
            return false;
        if (theyChanged)
            conflicts.push_back(conflict);
        return !theyChanged || winner_ == Winner::Mine;
    }

    template <class Value>
    Value pick(const Value& base, const Value& mine, const Value& theirs, const Conflict& conflict) {
        return takesMine(mine != base, theirs != base, mine == theirs, conflict) ? mine : theirs;
    }

    /// Whether the merge takes my version of an outline, allowing for Tiled's rounding in theirs. An absent
    /// outline stands for a deleted shape.
    bool takesMine(const std::optional<Geometry>& base, const std::optional<Geometry>& mine,
                   const std::optional<Geometry>& theirs, const Conflict& conflict) {
        const auto areAlike = [](const std::optional<Geometry>& a, const std::optional<Geometry>& b) {
            return a && b ? isSameAfterRounding(*a, *b) : a == b;
        };
        const bool theyChanged = !areAlike(base, theirs);
        return takesMine(base && mine ? !isSameOutline(*base, *mine) : base != mine, theyChanged,
                         theyChanged && areAlike(mine, theirs), conflict);
    }

    DraftObject objectOf(const DraftObject& base, const DraftObject& mine, const DraftObject& theirs) {
        using enum Conflict::Kind;
        const std::string id = subjectOf(base);
        const auto pickText = [&](const std::string& old, const std::string& own, const std::string& other,
                                  Conflict::Kind kind) {
            return pick(old, own, other, {kind, id, {}, {own, other}});
        };
        DraftObject object = mine;
        if (!takesMine(placeOf(base), placeOf(mine), placeOf(theirs), {Place, id})) {
            object.shape.geometry = theirs.shape.geometry;
            object.frame = theirs.frame;
        }
        object.shape.name = pickText(base.shape.name, mine.shape.name, theirs.shape.name, Name);
        object.shape.layer = pickText(base.shape.layer, mine.shape.layer, theirs.shape.layer, Layer);
        object.labels = {
            pickText(base.labels.className, mine.labels.className, theirs.labels.className, Class)};
        std::set<std::string> names;
        for (const DraftObject* side : {&theirs, &mine})
            for (const CustomProperty& property : side->labels.properties) {
                const auto in = [&](const DraftObject& one) {
                    return valueAt(findProperty(one.labels.properties, property.name));
                };
                if (const auto kept = names.insert(property.name).second
                                          ? pick(in(base), in(mine), in(theirs),
                                                 {Property,
                                                  id,
                                                  property.name,
                                                  {in(mine).value_or(CustomProperty()).value,
                                                   in(theirs).value_or(CustomProperty()).value}})
                                          : std::nullopt)
                    object.labels.properties.push_back(*kept);
            }
        return object;
    }

    std::vector<Conflict> conflicts;

private:
    Winner winner_;
};

/// Identifies an object across drafts: its id, and the number of earlier objects with the same id.
using ObjectKey = std::pair<std::string, std::size_t>;

std::map<ObjectKey, const DraftObject*> objectsInFile(const MapDraft& draft) {
    std::map<ObjectKey, const DraftObject*> objects;
    std::map<std::string, std::size_t> counts;
    for (const DraftObject& object : draft.objects)
        if (object.isInFile)
            objects[{object.shape.id, counts[object.shape.id]++}] = &object;
    return objects;
}

bool differs(const DraftObject& a, const DraftObject& b, bool afterRounding) {
    return !(afterRounding ? isSameAfterRounding(placeOf(a), placeOf(b))
                           : isSameOutline(placeOf(a), placeOf(b))) ||
           a.shape.name != b.shape.name || a.shape.layer != b.shape.layer ||
           a.labels.className != b.labels.className ||
           !std::ranges::is_permutation(a.labels.properties, b.labels.properties);
}

std::vector<DraftObject> mergedObjects(const MapDraft& base, const MapDraft& mine, const MapDraft& theirs,
                                       Merger& merger) {
    const auto bases = objectsInFile(base);
    auto own = objectsInFile(mine);
    std::vector<DraftObject> objects;
    std::vector<const DraftObject*> theirNew;
    std::set<const DraftObject*> settled;
    // Their name for each layer of the base, judged by its objects.
    std::map<std::string, std::string> layers;
    for (const auto& [key, their] : objectsInFile(theirs)) {
        if (!bases.contains(key)) {
            objects.push_back(*theirNew.emplace_back(their));
            continue;
        }
        const DraftObject& old = *bases.at(key);
        layers.emplace(old.shape.layer, their->shape.layer);
        if (const auto found = own.extract(key)) {
            settled.insert(found.mapped());
            objects.push_back(merger.objectOf(old, *found.mapped(), *their));
        } else if (!merger.takesMine(true, differs(old, *their, true), false,
                                     {Conflict::Kind::DeletedByMe, subjectOf(old)})) {
            objects.push_back(*their);
        }
    }
    for (const auto& [key, object] : own)
        if (bases.contains(key) &&
            !merger.takesMine(differs(*bases.at(key), *object, false), true, false,
                              {Conflict::Kind::DeletedByThem, subjectOf(*bases.at(key))}))
            settled.insert(object);
    for (const DraftObject& object : mine.objects) {
        // My new object is among theirs already if the editor crashed just after it saved.
        if (settled.contains(&object) || std::ranges::any_of(theirNew, [&](const DraftObject* their) {
                return !differs(object, *their, true);
            }))
            continue;
        DraftObject& added = objects.emplace_back(object);
        added.isInFile = false;
        added.shape.id = object.isInFile ? "" : object.shape.id;
        const std::string& layer = object.shape.layer;
        if (layers.contains(layer) && std::ranges::count(theirs.settings.layers, layer, &Layer::name) == 0)
            added.shape.layer = layers.at(layer); // They have renamed the layer.
    }
    return objects;
}

/// Their list of selectors, without those that I removed and with those that I added.
Selectors mergedSelectors(const Selectors& base, const Selectors& mine, Selectors theirs) {
    const auto has = [](const Selectors& list, const Selector& one) {
        return std::ranges::count(list, one) > 0;
    };
    if (theirs == base)
        return mine;
    std::erase_if(theirs, [&](const Selector& one) { return has(base, one) && !has(mine, one); });
    for (const Selector& one : mine)
        if (!has(base, one) && !has(theirs, one))
            theirs.push_back(one);
    return theirs;
}

} // namespace

Merged<MapDraft> mergeOf(const MapDraft& base, const MapDraft& mine, const MapDraft& theirs, Winner winner) {
    Merger merger(winner);
    MapDraft draft{mine.settings, mergedObjects(base, mine, theirs, merger), mine.cells, theirs.tileShapes};
    if (mine.settings.world == base.settings.world)
        draft.settings.world = theirs.settings.world;
    std::set<std::string> keys;
    for (const MapDraft* side : {&base, &mine})
        for (const auto& entry : side->tileShapes)
            keys.insert(entry.first);
    for (const std::string& key : keys) {
        const auto in = [&](const MapDraft& side) {
            return valueAt(side.tileShapes.contains(key) ? &side.tileShapes.at(key) : nullptr);
        };
        // Only Tiled can give a tile a shape that it does not have.
        const auto kind = in(theirs) ? Conflict::Kind::TileShape : Conflict::Kind::LostTileShape;
        if (!merger.takesMine(in(base), in(mine), in(theirs), {kind, key}))
            continue;
        if (in(mine))
            draft.tileShapes[key] = *in(mine);
        else
            draft.tileShapes.erase(key);
    }
    return {std::move(draft), std::move(merger.conflicts)};
}

Merged<LevelRules> mergeOf(const LevelRules& base, const LevelRules& mine, const LevelRules& theirs,
                           Winner winner) {
    Merger merger(winner);
    const auto pick = [&](auto LevelRules::*member, const char* key) {
        return merger.pick(base.*member, mine.*member, theirs.*member, {Conflict::Kind::Rule, key});
    };
    const auto join = [&](Selectors LevelRules::*member) {
        return mergedSelectors(base.*member, mine.*member, theirs.*member);
    };
    const auto joinIfGiven = [&](std::optional<Selectors> LevelRules::*member, const char* key) {
        return base.*member && mine.*member && theirs.*member
                   ? mergedSelectors(*(base.*member), *(mine.*member), *(theirs.*member))
                   : pick(member, key);
    };
    LevelRules rules{joinIfGiven(&LevelRules::solid, "solid"),
                     join(&LevelRules::notSolid),
                     pick(&LevelRules::slip, "slip"),
                     pick(&LevelRules::engine, "engine"),
                     pick(&LevelRules::pixelsPerMetre, "pixelsPerMetre"),
                     pick(&LevelRules::player, "player"),
                     join(&LevelRules::starts),
                     join(&LevelRules::goals),
                     pick(&LevelRules::closed, "closed"),
                     pick(&LevelRules::baseline, "baseline"),
                     pick(&LevelRules::view, "view"),
                     pick(&LevelRules::exclude, "exclude"),
                     joinIfGiven(&LevelRules::oneWay, "oneWay"),
                     joinIfGiven(&LevelRules::ladders, "ladder"),
                     pick(&LevelRules::dropThrough, "dropThrough"),
                     pick(&LevelRules::shapes, "shapes"),
                     pick(&LevelRules::doors, "doors")};
    return {std::move(rules), std::move(merger.conflicts)};
}

} // namespace carom
