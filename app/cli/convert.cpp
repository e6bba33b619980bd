#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "formats/scene_files.h"
#include "io/files.h"
#include "level/engine_shapes.h"

namespace carom::cli {

namespace {

/// With the solids' outlines, or their convex pieces, in place of all the shapes.
OpenedFile forEngine(const ConvertArguments& arguments, const std::optional<std::string>& output) {
    OpenedFile opened = openAndWarn(arguments.input, {output});
    LevelRules rules = findRules(arguments.input).rules;
    if (!opened.map)
        rules = forScenes(rules);
    if (!arguments.solid.empty()) {
        rules.solid = arguments.solid;
        rules.notSolid.clear();
    }
    const Level level = levelOf(opened, rules);
    if (std::ranges::none_of(level.colliders, &Collider::isSolid))
        throw fileError(arguments.input, "nothing is solid; say what is with --solid");
    if (opened.map && !rules.solid)
        printError(concat("note: guessed that this is solid: ", textOf(*level.rules.solid)));
    Scene& scene = opened.loaded.scene;
    scene.shapes = arguments.merge ? mergedOutlines(level) : convexPieces(level);
    scene.settings.layers.clear();
    if (opened.map)
        scene.settings.world = worldOf(level.world);
    return opened;
}

} // namespace

int convert(const ConvertArguments& arguments) {
    const std::filesystem::path output = arguments.output;
    const std::string complaint =
        "convert does not write " + inQuotes(extensionOf(output)) + " files; end the name with ";
    const Format& format = output.has_extension()
                               ? requireFormat(output, {Content::Scene, Content::Map}, complaint)
                               : usualFormat(Content::Scene);
    const std::optional<std::string> guarded =
        arguments.force ? std::nullopt : std::optional(arguments.output);
    const LoadedScene loaded =
        (arguments.merge || arguments.convex ? forEngine(arguments, guarded)
                                             : loadAndWarn(arguments.input, arguments.solid, {guarded}))
            .loaded;
    try {
        if (!arguments.force)
            protectTiledFile(output);
    } catch (const Error& error) {
        throw Error(concat(error.what(), "; choose another name, or give --force"));
    }
    throwIfInterrupted();
    format.write({loaded.scene}, output);
    if (loaded.hadComments)
        printError(concat("warning: the comments of ", printable(arguments.input), " are not carried over"));
    return exitFine;
}

} // namespace carom::cli
