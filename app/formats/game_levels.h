#pragma once

#include "formats/format.h"

namespace carom {

/// Opens the maps and scenes in a folder, one by one, for as long as `visit` returns true. `goesDeep` adds
/// the folders below it, except hidden ones and those with rules of their own. A file that cannot be opened
/// is passed over. Throws an Error past the limit on files.
void forEachLevelIn(const std::filesystem::path& folder, bool goesDeep, const Progress& progress,
                    const std::function<bool(const OpenedFile&)>& visit);

} // namespace carom
