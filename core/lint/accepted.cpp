#include "lint/accepted.h"

#include "lint/roundness.h"

namespace carom {

std::vector<std::string> idsOf(const Fault& fault, const Level& level, const Scene* scene) {
    std::vector<std::string> ids;
    if (fault.shape == noIndex && fault.site.isInMap())
        ids.push_back(idAt(*level.map, fault.site));
    for (const Index collider : {fault.shape, fault.other})
        if (collider != noIndex)
            ids.push_back(level.siteOf(collider).isInMap() ? idAt(*level.map, level.sites[collider])
                                                           : scene->shapes[collider].id);
    return ids;
}

AcceptedFaults::Record AcceptedFaults::recordOf(const Fault& fault) {
    const std::string_view tile = tileToBlame(level_, fault);
    const Index file = tile.empty() ? 0 : entityAt(*level_.map, fault.site).tileset;
    Baseline::Amounts*& findings = files_[file];
    if (!findings)
        findings = &baseline_.findingsOf(file == 0 ? file_ : level_.map->files[file].string());
    if (!tile.empty())
        return {*findings, concat("tile:", tile), "", fault.isSeam() ? untidiness(level_, fault.shape) : 0};
    std::vector<std::string> ids = idsOf(fault, level_, scene_);
    ids.resize(2);
    return {*findings, ids[0], ids[1], fault.size};
}

bool AcceptedFaults::has(const Fault& fault) {
    const Record record = recordOf(fault);
    const auto covers = [&](LintRule rule) {
        const auto known = record.findings.find({nameOf(rule), record.a, record.b});
        return known != record.findings.end() && record.amount <= known->second + 1e-3 * level_.pixel;
    };
    // The same slip of a tile is a step beside one neighbour and a crack beside another.
    return fault.isSeam() && record.b.empty() ? covers(LintRule::Step) || covers(LintRule::Crack)
                                              : covers(fault.rule);
}

void AcceptedFaults::add(const Fault& fault) {
    const Record record = recordOf(fault);
    double& amount = record.findings[{nameOf(fault.rule), record.a, record.b}];
    amount = std::max(amount, record.amount);
}

} // namespace carom
