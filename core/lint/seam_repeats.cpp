#include "lint/seam_repeats.h"

#include "geometry/shapes.h"
#include "spatial/box_tree.h"

#include <tuple>

namespace carom {
namespace {

/// Of the slip. Two measures of one seam differ by less.
constexpr double sameSizeShare = 1e-4;

/// Of one pair's cracks, which are sorted by place: its widest mouth or, if that is no wider than the gap is
/// elsewhere, the middle one of the gap's places.
Fault chosenCrack(std::span<Fault> cracks, double slip) {
    const auto mouths = std::stable_partition(cracks.begin(), cracks.end(),
                                              [](const Fault& one) { return one.facing == Vec2{}; });
    Fault chosen = cracks[static_cast<std::size_t>(mouths - cracks.begin()) / 2];
    for (const Fault& mouth : std::span(mouths, cracks.end()))
        if (mouth.size > chosen.size + sameSizeShare * slip)
            chosen = mouth;
    return chosen;
}

auto ruleAndPairOf(const Fault& fault) {
    return std::pair(fault.rule, fault.pair());
}

void keepOneCrackOfEachPair(Survey& survey, const Level& level) {
    const auto isConcave = [&](Index solid) {
        return !isConvex(skeletonOf(level.colliders[solid].geometry));
    };
    std::vector<Fault>& faults = survey.faults;
    auto kept = faults.begin();
    for (auto first = faults.begin(); first != faults.end();) {
        const auto end = std::find_if(first + 1, faults.end(), [&](const Fault& fault) {
            return fault.rule != LintRule::Crack || ruleAndPairOf(fault) != ruleAndPairOf(*first);
        });
        if (end - first > 1 && (isConcave(first->shape) || isConcave(first->other)))
            survey.crackPlaces.insert(survey.crackPlaces.end(), first, end);
        *kept++ = chosenCrack({first, end}, level.slip());
        first = end;
    }
    faults.erase(kept, faults.end());
}

void dropRepeatedLips(std::vector<Fault>& faults, double slip) {
    const auto isLip = [](const Fault& fault) { return fault.flaw == Flaw::PastGap; };
    if (std::ranges::none_of(faults, isLip))
        return;
    const BoxTree steps(listOf(faults, [&](const Fault& fault) {
        return fault.rule == LintRule::Step && !isLip(fault) ? boxAround(fault.place, 1.5 * slip) : emptyBox;
    }));
    const auto isRepeated = [&](const Fault& lip) {
        const double least = lip.size - sameSizeShare * slip;
        // The corner hovers over the other solid, and closing that crack would end the lip.
        const std::pair key(LintRule::Crack, lip.pair());
        if (const auto crack = std::ranges::lower_bound(faults, key, {}, ruleAndPairOf);
            crack != faults.end() && ruleAndPairOf(*crack) == key &&
            std::abs(dot(crack->shift, lip.facing)) >= std::max(least, 0.9 * crack->size))
            return true;
        // A step nearby stands for it if that is of the same solids, as high, or at the same corner.
        bool hasStep = false;
        steps.search({lip.place, lip.place}, [&](Index index) {
            const Fault& step = faults[index];
            hasStep = step.pair() == lip.pair() || step.size >= least ||
                      length(step.place - lip.place) <= lip.size / 2;
            return !hasStep;
        });
        return hasStep;
    };
    std::vector<Fault> kept;
    std::ranges::copy_if(faults, std::back_inserter(kept),
                         [&](const Fault& fault) { return !isLip(fault) || !isRepeated(fault); });
    faults = std::move(kept);
}

} // namespace

void dropRepeatedSeams(Survey& survey, const Level& level) {
    std::ranges::sort(survey.faults, {}, [](const Fault& fault) {
        return std::tuple(ruleAndPairOf(fault), fault.place.x, fault.place.y, fault.size);
    });
    keepOneCrackOfEachPair(survey, level);
    dropRepeatedLips(survey.faults, level.slip());
}

} // namespace carom
