#pragma once

// Three-way merges. `base` is what the editor last read or saved, `mine` what it has now, and `theirs` what
// is on disk.

#include "level/map_draft.h"

namespace carom {

/// One thing that both sides changed, in different ways.
struct Conflict {
    enum class Kind {
        DeletedByMe,
        DeletedByThem,
        Place,
        Name,
        Layer,
        Class,
        Property,
        TileShape,
        LostTileShape,
        Rule
    };

    Kind kind = Kind::Place;
    std::string subject; ///< An object's id and name, the key of a tile's shape, or a key of the rules.
    std::string property{};
    /// My value and theirs, if the conflict is over a name, a layer, a class or a property.
    std::array<std::string, 2> values{};
};

/// The side whose change is kept in a conflict.
enum class Winner { Mine, Theirs };

template <class Content>
struct Merged {
    Content content{};
    std::vector<Conflict> conflicts{};
};

Merged<MapDraft> mergeOf(const MapDraft& base, const MapDraft& mine, const MapDraft& theirs, Winner winner);
Merged<LevelRules> mergeOf(const LevelRules& base, const LevelRules& mine, const LevelRules& theirs,
                           Winner winner);

} // namespace carom
