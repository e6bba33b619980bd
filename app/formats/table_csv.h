#pragma once

#include "formats/format.h"

namespace carom {

/// Writes the table of the free shapes over time, for a spreadsheet: a row for each moment, and a column with
/// a name and a unit for each number. It has the free shapes, and then the totals.
void writeTableCsv(const ExportJob& job, const std::filesystem::path& path);

} // namespace carom
