#include "cli/outputs.h"
#include "cli/report.h"
#include "cli/selector_uses.h"
#include "cli/terminal.h"
#include "io/json_writer.h"

#include <algorithm>
#include <set>
#include <utility>

namespace carom::cli {

int check(const CheckArguments& arguments) {
    const FindingFilter& filter = arguments.filter;
    if (filter.minDepth > filter.maxDepth)
        throw Error("--min-depth exceeds --max-depth, so no overlap could be found");
    std::optional<Baseline> baseline;
    if (arguments.baseline.read)
        baseline.emplace(*arguments.baseline.read).load();
    if (arguments.baseline.written)
        baseline = baselineToWrite(arguments.baseline);

    std::set<std::string> layersSeen;
    SelectorUses selectors;
    const bool inList = arguments.json && arguments.files.size() > 1;
    int status = exitFine;
    std::string separator = inList ? "[\n" : "";
    for (const Path& file : arguments.files) {
        std::string text;
        try {
            const Report report = checkFile(file, arguments, baseline ? &*baseline : nullptr, selectors);
            for (const Shape& shape : report.scene.shapes)
                layersSeen.insert(shape.layer);
            const bool fails = report.collisions + report.gaps > 0 ||
                               (arguments.strict && (!report.warnings.empty() || report.hasIdleKeys));
            status = std::max(status, fails ? exitFindings : exitFine);
            text = arguments.json ? asJson(report) : asTable(report);
        } catch (const Error& error) {
            if (arguments.files.size() == 1)
                throw;
            printError(error.what());
            status = exitBadInput;
            if (inList)
                text = json::Writer()
                           .beginObject()
                           .add("file", pathText(file))
                           .add("error", error.what())
                           .finish();
        }
        throwIfInterrupted();
        print(std::exchange(separator, inList ? ",\n" : ""));
        print(text);
    }
    print(inList ? "\n]\n" : arguments.json ? "\n" : "");
    if (status == exitBadInput && arguments.baseline.written)
        printError(printable(pathText(*arguments.baseline.written)) + ": the baseline is not written");
    if (status == exitBadInput)
        return status;
    // A typo in a layer's name would otherwise pass every check.
    for (const std::string& layer : filter.layers)
        if (!layersSeen.contains(layer))
            throw Error("--layer: no shape is on a layer named " + inQuotes(layer));
    selectors.requireMatches();
    if (arguments.baseline.written)
        baseline->save();
    return status;
}

} // namespace carom::cli
