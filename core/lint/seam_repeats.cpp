#include "lint/seam_repeats.h"

#include "geometry/shapes.h"
#include "spatial/box_tree.h"

#include <tuple>

namespace carom {
namespace {

/// A fraction of the slip. Two measurements of one seam differ by less than this.
constexpr double sameSizeShare = 1e-4;

/// Chooses the crack to report from those of one pair of solids, which are sorted by place. That is the
/// widest mouth or, if no mouth is wider than the gap is elsewhere, the middle one of the gap's places. A
/// mouth is a crack with a Finding::facing.
Finding chosenCrack(std::span<Finding> cracks, double slip) {
    const auto mouths = std::stable_partition(cracks.begin(), cracks.end(),
                                              [](const Finding& one) { return one.facing == Vec2{}; });
    Finding chosen = cracks[static_cast<std::size_t>(mouths - cracks.begin()) / 2];
    for (const Finding& mouth : std::span(mouths, cracks.end()))
        if (mouth.size > chosen.size + sameSizeShare * slip)
            chosen = mouth;
    return chosen;
}

auto ruleAndPairOf(const Finding& finding) {
    return std::pair(finding.rule, finding.pair());
}

void keepOneCrackOfEachPair(Survey& survey, const Level& level) {
    const auto isConcave = [&](Index solid) {
        return !isConvex(skeletonOf(level.colliders[solid].geometry));
    };
    std::vector<Finding>& findings = survey.findings;
    auto kept = findings.begin();
    for (auto first = findings.begin(); first != findings.end();) {
        const auto end = std::find_if(first + 1, findings.end(), [&](const Finding& finding) {
            return finding.rule != Rule::Crack || ruleAndPairOf(finding) != ruleAndPairOf(*first);
        });
        if (first->rule == Rule::Crack)
            survey.gaps.insert(survey.gaps.end(), first, end);
        if (end - first > 1 && (isConcave(first->shape) || isConcave(first->other)))
            survey.crackPlaces.insert(survey.crackPlaces.end(), first, end);
        *kept++ = chosenCrack({first, end}, level.slip());
        first = end;
    }
    findings.erase(kept, findings.end());
}

void dropRepeatedLips(std::vector<Finding>& findings, double slip) {
    const auto isLip = [](const Finding& finding) { return finding.flaw == Flaw::PastGap; };
    if (std::ranges::none_of(findings, isLip))
        return;
    const BoxTree steps(listOf(findings, [&](const Finding& finding) {
        return finding.rule == Rule::Step && !isLip(finding) ? boxAround(finding.place, 1.5 * slip)
                                                             : emptyBox;
    }));
    const auto isRepeated = [&](const Finding& lip) {
        const double least = lip.size - sameSizeShare * slip;
        // The corner hovers over the other solid, and closing that crack would end the lip.
        const std::pair key(Rule::Crack, lip.pair());
        if (const auto crack = std::ranges::lower_bound(findings, key, {}, ruleAndPairOf);
            crack != findings.end() && ruleAndPairOf(*crack) == key &&
            std::abs(dot(crack->shift, lip.facing)) >= std::max(least, 0.9 * crack->size))
            return true;
        // A nearby step covers the lip if it is between the same solids, at least as high, or at the same
        // corner.
        bool hasStep = false;
        steps.search({lip.place, lip.place}, [&](Index index) {
            const Finding& step = findings[index];
            hasStep = step.pair() == lip.pair() || step.size >= least ||
                      length(step.place - lip.place) <= lip.size / 2;
            return !hasStep;
        });
        return hasStep;
    };
    std::vector<Finding> kept;
    std::ranges::copy_if(findings, std::back_inserter(kept),
                         [&](const Finding& finding) { return !isLip(finding) || !isRepeated(finding); });
    findings = std::move(kept);
}

} // namespace

void dropRepeatedSeams(Survey& survey, const Level& level) {
    std::ranges::sort(survey.findings, {}, [](const Finding& finding) {
        return std::tuple(ruleAndPairOf(finding), finding.place.x, finding.place.y, finding.size);
    });
    keepOneCrackOfEachPair(survey, level);
    dropRepeatedLips(survey.findings, level.slip());
}

} // namespace carom
