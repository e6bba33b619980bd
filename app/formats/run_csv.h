#pragma once

// A run as CSV, written as it happens.

#include "io/files.h"

#include <carom/simulation.h>

namespace carom {

/// Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void appendCsvText(std::string& row, std::string_view text);

/// What an event's ball met: a shape's id or a side's name.
std::string_view partnerOf(const Event& event, const Scene& scene);

class TraceCsv {
public:
    explicit TraceCsv(const std::filesystem::path& path);
    void add(std::int64_t frame, const Simulation& simulation, const Scene& scene);
    void commit() { file_.commit(); }

private:
    SafeFile file_;
};

class EventsCsv {
public:
    explicit EventsCsv(const std::filesystem::path& path);
    void add(const Event& event, const Scene& scene);
    void commit() { file_.commit(); }

private:
    SafeFile file_;
};

} // namespace carom
