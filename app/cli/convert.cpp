#include "cli/outputs.h"
#include "cli/selector_uses.h"
#include "cli/terminal.h"
#include "io/files.h"
#include "level/engine_shapes.h"

namespace carom::cli {

namespace {

/// Opens the input, and replaces its shapes with the solids' merged outlines (--merge) or convex pieces
/// (--convex).
OpenedFile forEngine(const ConvertArguments& arguments) {
    OpenedFile opened = openAndWarn(arguments.input);
    const RulesFile rulesFile = findRules(arguments.input);
    LevelRules rules = rulesFile.rules;
    if (!opened.map)
        rules = forScenes(rules);
    if (!arguments.solid.empty()) {
        rules.solid = arguments.solid;
        rules.notSolid.clear();
        rules.oneWay = rules.ladders = Selectors();
    }
    const Level level = levelOf(opened, rules);
    if (std::ranges::none_of(level.colliders, &Collider::isSolid))
        throw fileError(arguments.input, "nothing is solid; say what is with --solid");
    SelectorUses uses;
    uses.note(arguments.input, opened, rulesFile, {.solid = rules.solid, .notSolid = rules.notSolid},
              {.solid = arguments.solid.empty() ? std::nullopt : rules.solid});
    uses.requireMatches();
    if (opened.map && !rules.solid)
        printError(concat("note: guessed that this is solid: ", textOf(*level.rules.solid)));
    Scene& scene = opened.loaded.scene;
    scene.shapes.clear();
    scene.settings.layers.clear();
    // An engine treats one-way platforms apart, so they are not merged with the walls.
    for (const bool isOneWay : {false, true}) {
        if (std::ranges::none_of(level.colliders, [&](const Collider& one) {
                return one.isSolid() && one.verdict.isOneWay == isOneWay;
            }))
            continue;
        Level part = level;
        for (Collider& collider : part.colliders)
            if (collider.verdict.isOneWay != isOneWay)
                collider.verdict.role = Role::Trigger;
        for (Shape& shape : arguments.merge ? mergedOutlines(part) : convexPieces(part)) {
            shape.id = isOneWay ? "one-way-" + shape.id : shape.id;
            shape.layer = isOneWay ? "one-way" : shape.layer;
            scene.shapes.push_back(std::move(shape));
        }
        if (isOneWay)
            scene.settings.layers.push_back({"one-way"});
    }
    scene.settings.joints.clear();
    if (opened.map)
        scene.settings.world = worldOf(level.world);
    return opened;
}

/// Throws if the output is the input file and would lose shapes or comments. Reformatting a scene in place is
/// allowed.
void protectInput(const ConvertArguments& arguments, const LoadedScene& loaded) {
    const bool losesShapes = arguments.merge || arguments.convex || !arguments.solid.empty();
    if (std::error_code absent; (losesShapes || loaded.hadComments) &&
                                std::filesystem::equivalent(arguments.input, arguments.output, absent))
        throw fileError(arguments.output, "this is the input, and its ",
                        losesShapes ? "own shapes" : "comments",
                        " would be lost; choose another name, or give --force");
}

} // namespace

int convert(const ConvertArguments& arguments) {
    const Path& output = arguments.output;
    const std::string complaint =
        "convert does not write " + inQuotes(extensionOf(output)) + " files; end the name with ";
    const Format& format = output.has_extension()
                               ? requireFormat(output, {Content::Scene, Content::Map}, complaint)
                               : usualFormat(Content::Scene);
    const OpenedFile opened = arguments.merge || arguments.convex
                                  ? forEngine(arguments)
                                  : loadAndWarn(arguments.input, arguments.solid);
    const LoadedScene& loaded = opened.loaded;
    if (!arguments.force) {
        protectOutput(opened, format, output);
        protectInput(arguments, loaded);
    }
    throwIfInterrupted();
    format.write({loaded.scene}, output);
    if (loaded.hadComments)
        printError(concat("warning: the comments of ", printable(pathText(arguments.input)),
                          " are not carried over"));
    return exitFine;
}

} // namespace carom::cli
