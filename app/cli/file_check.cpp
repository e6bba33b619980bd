// What `carom check` does for one file: finds its contacts, and applies the filters and the baseline.

#include "cli/report.h"
#include "cli/terminal.h"
#include "contacts/pair_finder.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "geometry/nearest_parts.h"
#include "scene/limits.h"

#include <unordered_set>

namespace carom::cli {
namespace {

Report emptyReportOn(const Path& file, const CheckArguments& arguments, SelectorUses& uses) {
    LoadedScene loaded = loadAndWarn(file, arguments.solid, &uses).loaded;
    Scene& scene = loaded.scene;
    CollisionSettings& collision = scene.settings.collision;
    collision.touching = arguments.touching.value_or(collision.touching);
    if (arguments.tolerance) {
        collision.tolerance = *arguments.tolerance;
        for (Shape& shape : scene.shapes)
            shape.rounding = {};
    }
    return {file, std::move(scene), loaded.hadIdleKeys, arguments.baseline.written.has_value()};
}

class FileCheck {
public:
    FileCheck(const Path& file, const CheckArguments& arguments, Baseline* baseline, SelectorUses& uses)
        : arguments_(arguments), filter_(arguments.filter),
          known_(baseline ? &baseline->findingsOf(file) : nullptr),
          report_(emptyReportOn(file, arguments, uses)),
          pixel_(1 / centimetresIn(report_.scene.settings.unit)), scene_(report_.scene),
          gap_(arguments.gap.value_or(0)),
          finder_(scene_, {gap_, arguments.index.value_or(SpatialIndexKind::Fastest)},
                  [&](const Shape& shape) { return filter_.passes(shape); }) {
        if (report_.isBeingAccepted)
            baseline->forget(file, false);
    }

    Report run() && {
        findPairs();
        for (Index index = 0; index < scene_.shapes.size(); ++index)
            for (const Finding& finding : finder_.findingsOf(index))
                if (!isKnown(finding, 0))
                    report_.warnings.push_back(finding);
        if (known_ && !report_.contacts.missesFindings)
            findWhatIsGone();
        return std::move(report_);
    }

private:
    bool collides(Relation relation) const {
        return isCollision(relation, scene_.settings.collision.touching);
    }

    void findPairs() {
        PairFilter wanted{.lists = [this](const Contact& contact) { return take(contact); }};
        if (filter_.sameLayer)
            wanted.measures = [this](Index a, Index b) {
                return scene_.shapes[a].layer == scene_.shapes[b].layer;
            };
        ContactList list(limits::listedPairs, limits::unlistedPairs);
        finder_.findAll(list, wanted);
        report_.contacts = std::move(list).take();
        if (report_.contacts.missesFindings && report_.collisions + report_.gaps == 0)
            throwUnfinished(
                concat("it passed over ", limits::unlistedPairs, " pairs that touch or are filtered out"));
    }

    [[noreturn]] void throwUnfinished(const std::string& cause) const {
        throw Error(concat(printable(pathText(report_.file)), ": the check could not finish: ", cause,
                           ", which is the limit"));
    }

    /// Counts a pair, and returns whether to list it.
    bool take(const Contact& contact) {
        throwIfInterrupted();
        const bool isGap = contact.relation == Relation::Apart;
        if (!filter_.passes(scene_, contact))
            return false;
        if ((isGap || collides(contact.relation)) &&
            isKnown(findingOf(contact), finder_.toleranceOf(contact.a, contact.b, contact.separation)))
            return false;
        report_.collisions += collides(contact.relation) ? 1 : 0;
        report_.gaps += isGap ? 1 : 0;
        report_.touches += contact.relation == Relation::Touching ? 1 : 0;
        return contact.relation != Relation::Touching || arguments_.json || report_.listsTouches();
    }

    /// Whether the baseline accepts a finding. One that has moved, or has grown by more than the length
    /// `tolerance`, counts as new. While a baseline is being written, this adds the finding to it.
    bool isKnown(const Finding& finding, double tolerance) {
        if (!known_)
            return false;
        const bool isPair = finding.other != noIndex;
        const Baseline::Subject subject(nameOf(finding.rule), scene_.shapes[finding.shape].id,
                                        isPair ? scene_.shapes[finding.other].id : "");
        const auto entry =
            report_.isBeingAccepted
                ? known_->emplace(subject,
                                  Baseline::Extent{finding.size, roundedTo(finding.place, 1e-6 * pixel_)})
                : known_->find(subject);
        if (known_->size() > limits::listedPairs)
            throwUnfinished(concat("a baseline would hold more than ", limits::listedPairs, " findings"));
        if (entry == known_->end())
            return false;
        const Baseline::Extent& known = entry->second;
        stillThere_.insert(&known);
        const double amount =
            known.ofParts && isPair
                ? -nearestParts(finder_.geometry(finding.shape), finder_.geometry(finding.other)).distance
                : finding.size;
        const std::array pair{&finder_.geometry(finding.shape),
                              &finder_.geometry(isPair ? finding.other : finding.shape)};
        const bool covered = amount <= known.amount + tolerance &&
                             isAt(known, finding.place, std::span(pair).first(isPair ? 2 : 0), pixel_);
        report_.known += covered ? 1 : 0;
        return covered;
    }

    /// If a pair of the baseline is missing only because it has grown past --gap or --max-depth, reports it
    /// as a finding and returns true.
    bool takeIfOutgrown(const GoneFinding& gone) {
        const Contact& now = *gone.now;
        if (nameOf(now.relation) != gone.finding.kind ||
            std::abs(now.separation.distance) <=
                gone.amount + finder_.toleranceOf(now.a, now.b, now.separation))
            return false;
        ++(now.relation == Relation::Apart ? report_.gaps : report_.collisions);
        report_.contacts.pairs.push_back(now);
        return true;
    }

    /// Whether this check's flags would report the finding, if it were still as the baseline has it.
    bool looksFor(const Baseline::Subject& finding, double amount) const {
        const std::optional<Relation> relation = named<Relation>(finding.kind);
        return relation == Relation::Apart ? amount <= gap_
               : relation == Relation::Overlapping
                   ? filter_.passesDepth(amount)
                   : !finding.isOfLint() && (!relation || collides(*relation));
    }

    void findWhatIsGone() {
        if (stillThere_.size() == known_->size())
            return;
        std::unordered_map<std::string_view, Index> indices;
        for (Index index = 0; index < scene_.shapes.size(); ++index)
            indices.emplace(scene_.shapes[index].id, index);
        for (const auto& [finding, known] : *known_) {
            if (stillThere_.contains(&known) || !looksFor(finding, known.amount))
                continue;
            const auto a = indices.find(finding.a);
            const auto b = finding.b.empty() ? a : indices.find(finding.b);
            GoneFinding gone{finding, known.amount, a == indices.end() || b == indices.end()};
            if (!gone.lacksShape && !filter_.passes(scene_.shapes[a->second], scene_.shapes[b->second]))
                continue;
            if (!gone.lacksShape && a != b)
                gone.now = finder_.measure(std::min(a->second, b->second), std::max(a->second, b->second));
            if (!gone.now || !takeIfOutgrown(gone))
                report_.gone.push_back(std::move(gone));
        }
    }

    const CheckArguments& arguments_;
    const FindingFilter& filter_;
    Baseline::Findings* known_; ///< This file's part of the baseline.
    Report report_;
    double pixel_; ///< The length of one pixel, in the scene's unit.
    const Scene& scene_;
    double gap_;
    PairFinder finder_;
    std::unordered_set<const Baseline::Extent*> stillThere_;
};

} // namespace

Report checkFile(const Path& file, const CheckArguments& arguments, Baseline* baseline, SelectorUses& uses) {
    return FileCheck(file, arguments, baseline, uses).run();
}

} // namespace carom::cli
