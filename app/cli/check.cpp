#include "cli/file_check.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "io/files.h"
#include "io/json_writer.h"

#include <algorithm>
#include <set>
#include <utility>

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
            baseline_.emplace(*arguments.baseline).load();
        if (arguments.newBaseline)
            baseline_.emplace(*arguments.newBaseline).refuseToReplaceOtherFile();
    }

    Report examine(const std::string& file) {
        Report report = checkFile(file, arguments_, filter_, baseline_ ? &*baseline_ : nullptr);
        for (const Shape& shape : report.scene.shapes)
            layersSeen_.insert(shape.layer);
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
                text = json::Writer().beginObject().add("file", file).add("error", error.what()).finish();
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
