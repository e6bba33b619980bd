#pragma once

#include "formats/format.h"
#include "io/file_changes.h"
#include "level/map_changes.h"
#include "level/map_scene.h"

namespace carom::test {

/// A map that is edited at random, as the editor would do it.
struct EditedMap {
    EditedMap(std::shared_ptr<const tiled::Map> opened, const LevelRules& rules);

    /// Moves, turns, resizes, reshapes, renames, adds and deletes shapes, and puts them on other layers.
    void editAtRandom(std::uint64_t seed, int count);
    /// What Save to Map would write. Throws an Error for what the files cannot hold.
    std::vector<FileChange> patches(SavedIds* ids = nullptr) const;

    std::shared_ptr<const tiled::Map> map;
    MapScene links;
    LevelState state;
    std::vector<Site> sites{};
    Scene scene;
};

/// The first shape of one scene that the other lacks, in any order and under any id. Empty if there is none.
/// `allowance` is for numbers that Tiled has rounded since.
std::string differenceBetween(const EditedMap& edited, const Scene& reopened, double allowance = 0);

} // namespace carom::test
