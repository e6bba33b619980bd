#include "cli/baseline.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "io/files.h"
#include "io/json_line.h"
#include "scene/names.h"

#include <algorithm>
#include <set>

namespace carom::cli {
namespace {

class Checker {
public:
    explicit Checker(const CheckArguments& arguments)
        : arguments_(arguments), filter_{arguments.layers, arguments.excludedLayers, arguments.sameLayer} {
        filter_.leastDepth = arguments.leastDepth.value_or(filter_.leastDepth);
        filter_.mostDepth = arguments.mostDepth.value_or(filter_.mostDepth);
        if (filter_.leastDepth > filter_.mostDepth)
            throw Error("--min-depth exceeds --max-depth, so no overlap could be found");
        if (arguments.baseline)
            baseline_.emplace(pathFromUtf8(*arguments.baseline)).load();
        if (arguments.newBaseline)
            baseline_.emplace(pathFromUtf8(*arguments.newBaseline)).refuseToReplaceOtherFile();
    }

    Report examine(const std::string& file) {
        Report report{file, loadAndWarn(file, {})};
        CollisionSettings& collision = report.scene.settings.collision;
        collision.touching = arguments_.touching.value_or(collision.touching);
        collision.tolerance = arguments_.tolerance.value_or(collision.tolerance);
        report.contacts = findContacts(
            report.scene, {arguments_.gap.value_or(0), arguments_.index.value_or(SpatialIndexKind::Fastest)});
        std::erase_if(report.contacts.pairs, [&](const Contact& contact) { return !keep(report, contact); });
        for (Index index = 0; index < report.scene.shapes.size(); ++index) {
            const Shape& shape = report.shape(index);
            layersSeen_.insert(shape.layer);
            if (const Placement place =
                    placement(shape.geometry, report.scene.settings.world.box(), collision.tolerance);
                place != Placement::Inside)
                warn(report, {index, nameOf(place)});
            if (hasZeroSize(shape.geometry))
                warn(report, {index, zeroSize});
        }
        return report;
    }

    /// After all files were read.
    void finish() const {
        // A slip in a layer's name would otherwise pass every check.
        for (const std::string& layer : arguments_.layers)
            if (!layersSeen_.contains(layer))
                throw Error("--layer: no shape is on a layer named " + inQuotes(layer));
        if (arguments_.newBaseline)
            baseline_->save();
    }

private:
    bool isKnown(Report& report, std::string_view kind, Index a, std::optional<Index> b, double amount) {
        if (!baseline_)
            return false;
        const Baseline::Finding finding{report.file, std::string(kind), report.shape(a).id,
                                        b ? report.shape(*b).id : "", amount};
        if (arguments_.newBaseline)
            baseline_->add(finding);
        const bool known = baseline_->covers(finding, report.scene.settings.collision.tolerance);
        report.known += known ? 1 : 0;
        return known;
    }

    bool keep(Report& report, const Contact& contact) {
        const bool collides = isCollision(contact.relation, report.scene.settings.collision.touching);
        const bool isGap = contact.relation == Relation::Apart;
        if (!filter_.passes(report.scene, contact) ||
            ((collides || isGap) && isKnown(report, nameOf(contact.relation), contact.a, contact.b,
                                            std::abs(contact.separation.distance))))
            return false;
        report.collisions += collides ? 1 : 0;
        report.gaps += isGap ? 1 : 0;
        return true;
    }

    void warn(Report& report, const Remark& remark) {
        if (filter_.passes(report.shape(remark.shape)) &&
            !isKnown(report, remark.kind, remark.shape, std::nullopt, 0))
            report.warnings.push_back(remark);
    }

    const CheckArguments& arguments_;
    FindingFilter filter_;
    std::optional<Baseline> baseline_;
    std::set<std::string> layersSeen_;
};

} // namespace

int check(const CheckArguments& arguments) {
    Checker checker(arguments);
    const bool inList = arguments.json && arguments.files.size() > 1;
    int status = exitFine;
    std::string separator = inList ? "[\n" : "";
    for (const std::string& file : arguments.files) {
        std::string text;
        try {
            const Report report = checker.examine(file);
            const bool fails =
                report.collisions + report.gaps > 0 || (arguments.strict && !report.warnings.empty());
            status = std::max(status, fails ? exitFindings : exitFine);
            text = arguments.json ? asJson(report) : asTable(report);
        } catch (const Error& error) {
            if (arguments.files.size() == 1)
                throw;
            printError(error.what());
            status = exitBadInput;
            if (inList)
                json::Line(text).add("file", file).add("error", error.what()).close();
        }
        throwIfInterrupted();
        print(std::exchange(separator, inList ? ",\n" : ""));
        print(text);
    }
    print(inList ? "\n]\n" : arguments.json ? "\n" : "");
    if (status != exitBadInput)
        checker.finish();
    return status;
}

} // namespace carom::cli
