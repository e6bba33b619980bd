// Reads the arguments and runs one command.

#include "cli/commands.h"
#include "cli/terminal.h"
#include "formats/format.h"
#include "io/files.h"
#include "scene/limits.h"
#include "system/interruptions.h"

#include <CLI/CLI.hpp>

#include <sstream>

namespace carom {

template <>
inline constexpr Words<3> namesOf<SpatialIndexKind>{"fastest", "quadtree", "brute-force"};
template <>
inline constexpr Words<4> namesOf<cli::LintFormat>{"text", "json", "sarif", "github"};

namespace cli {
namespace {

struct Range {
    double low = 0;
    double high = limits::magnitude;
    bool whole = false;
};

/// One of CLI11's checks, with a message that names the cause in the user's terms.
CLI::Validator worded(const CLI::Validator& check,
                      const std::function<std::string(const std::string&)>& complaint) {
    return {[=](const std::string& text) { return check(text).empty() ? "" : throw Error(complaint(text)); },
            ""};
}

template <class Number>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, const std::string& symbol, Number& target,
                       Range range, const std::string& help) {
    // CLI11's own reading would take "nan", and rounds twice on the way to a double.
    const auto take = [&target](const std::string& text) { target = *parseNumber(text); };
    const auto isNumber = [range](std::string& text) {
        const std::optional<double> number = parseNumber(text);
        text = concat(number.value_or(0));
        return number && (!range.whole || *number == std::floor(*number)) ? "" : "refused";
    };
    const CLI::Validator check = CLI::Validator(isNumber, "") & CLI::Range(range.low, range.high);
    const auto complaint = [=](const std::string& text) {
        return concat(flag, " must be a ", range.whole ? "whole " : "", "number from ", range.low, " to ",
                      range.high, ", not ", inQuotes(text));
    };
    return command.add_option_function<std::string>(flag, take, help)
        ->type_name(symbol)
        ->check(worded(check, complaint));
}

template <class Enum>
void addChoice(CLI::App& command, const std::string& flag, std::optional<Enum>& target,
               const std::string& help) {
    const std::vector<std::string> names(namesOf<Enum>.begin(), namesOf<Enum>.end());
    const auto take = [&target](const std::string& text) { target = named<Enum>(text); };
    const auto complaint = [=](const std::string& text) { return flag + " " + mustBeOneOf<Enum>(text); };
    command.add_option_function<std::string>(flag, take, help + ": " + listOfChoices(namesOf<Enum>))
        ->type_name("MODE")
        ->check(worded(CLI::IsMember(names, CLI::ignore_case), complaint));
}

template <class Target>
CLI::Option* addPath(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
    const auto take = [&target](const std::string& text) { target = typedPath(text); };
    return command.add_option_function<std::string>(name, take, help);
}

CLI::Option* addFile(CLI::App& command, const std::string& flag, std::optional<Path>& target,
                     const std::string& help) {
    return addPath(command, flag, target, help)->type_name("FILE");
}

void addInput(CLI::App& command, const std::string& name, Path& target, const std::string& help) {
    addPath(command, name, target, help)->required()->type_name("");
}

void addInputs(CLI::App& command, std::vector<Path>& target, const std::string& help) {
    const auto take = [&target](const std::vector<std::string>& texts) { target = listOf(texts, typedPath); };
    command.add_option_function<std::vector<std::string>>("FILE", take, help)->required()->type_name("");
}

void addSelectors(CLI::App& command, const std::string& flag, const std::function<void(Selectors)>& take,
                  const std::string& help) {
    const auto parse = [=](const std::vector<std::string>& texts) { take(listOf(texts, Selector::parse)); };
    command.add_option_function<std::vector<std::string>>(flag, parse, help + "; may be repeated")
        ->type_name("SELECTOR")
        ->allow_extra_args(false);
}

void addSolid(CLI::App& command, Selectors& target) {
    addSelectors(
        command, "--solid", [&target](Selectors given) { target = std::move(given); },
        "Take only what this makes solid, such as layer:walls");
}

void addForce(CLI::App& command, bool& target) {
    command.add_flag("--force", target, "Replace the output file, whatever is lost with it");
}

void addBaseline(CLI::App& command, BaselineArguments& target) {
    CLI::Option* read = addFile(command, "--baseline", target.read, "Pass over the findings in this file");
    addFile(command, "--write-baseline", target.written,
            "Accept today's findings in these files, and write them here")
        ->excludes(read);
    addForce(command, target.force);
}

void describe(CLI::App& command, LintArguments& arguments) {
    LevelRules& rules = arguments.rules;
    addInputs(command, arguments.files, "Tiled maps or scenes to lint, or a game's folder, world or project");
    addSelectors(
        command, "--solid", [&rules](Selectors given) { rules.solid = std::move(given); },
        "What is solid: layer:NAME, class:NAME, name:NAME or property:NAME[=VALUE]");
    addSelectors(
        command, "--not-solid", [&rules](Selectors given) { rules.notSolid = std::move(given); },
        "What is not solid all the same");
    addNumber(command, "--slip", "S", rules.slip, {}, "Smaller steps and gaps are faults (2)");
    addChoice(command, "--engine", rules.engine, "Report shapes that this engine rejects");
    command
        .add_option_function<std::string>(
            "--player", [&rules](const std::string& text) { rules.player = parsePlayer(text); },
            "The size of the player's box, such as 16x24")
        ->type_name("WxH");
    addSelectors(
        command, "--start", [&rules](Selectors given) { rules.starts = std::move(given); },
        "Where the player starts");
    addSelectors(
        command, "--goal", [&rules](Selectors given) { rules.goals = std::move(given); },
        "What the player must reach");
    command.add_flag("--closed", rules.closed, "The player must not be able to leave the world");
    addFile(command, "--rules", arguments.rulesFile,
            concat("Use these rules, and not the nearest ", rulesFileName));
    addChoice(command, "--format", arguments.format, "What to print");
    command.add_flag("--json", arguments.json, "The same as --format json")->excludes("--format");
    command.add_flag("--strict", arguments.strict, "Also fail on keys that have no effect");
    addBaseline(command, arguments.baseline);
    CLI::Option* fix = command.add_flag("--fix", arguments.fix,
                                        "Close the steps and cracks that can be closed safely, in the files");
    command.add_flag("--dry-run", arguments.dryRun, "Print what --fix would change, and write nothing")
        ->needs(fix)
        ->excludes("--write-baseline");
}

void describe(CLI::App& command, CheckArguments& arguments) {
    addInputs(command, arguments.files, "Scenes or Tiled maps to check");
    command.add_flag("--json", arguments.json, "Print JSON in full precision");
    addChoice(command, "--touching", arguments.touching, "Whether touching is a collision");
    addNumber(command, "--tolerance", "T", arguments.tolerance, {}, "Shapes within this distance touch");
    addNumber(command, "--gap", "G", arguments.gap, {}, "Also report pairs that are apart by at most this");
    addChoice(command, "--index", arguments.index, "How pairs are found");
    const auto addLayers = [&](const char* flag, std::vector<std::string>& target, const std::string& help) {
        command.add_option(flag, target, help + "; may be repeated")
            ->type_name("NAME")
            ->allow_extra_args(false);
    };
    addLayers("--layer", arguments.filter.layers, "Look only at shapes on this layer");
    addLayers("--exclude-layer", arguments.filter.excludedLayers, "Pass over shapes on this layer");
    command.add_flag("--same-layer", arguments.filter.sameLayer, "Pass over pairs from two different layers");
    addNumber(command, "--min-depth", "D", arguments.filter.minDepth, {}, "Pass over shallower overlaps");
    addNumber(command, "--max-depth", "D", arguments.filter.maxDepth, {},
              "Pass over deeper overlaps, which are usually meant");
    command.add_flag("--strict", arguments.strict,
                     "Also fail on keys that have no effect, and on shapes that have no size, cross "
                     "themselves or leave the world");
    addBaseline(command, arguments.baseline);
    addSolid(command, arguments.solid);
}

void describe(CLI::App& command, SimulateArguments& arguments) {
    addInput(command, "FILE", arguments.file, "The scene to run");
    CLI::Option* frames =
        addNumber(command, "--frames", "N", arguments.frames, {0, 1e13, true}, "Run this many frames");
    addNumber(command, "--time", "T", arguments.time, {0, limits::runSeconds}, "Run this many seconds")
        ->excludes(frames);
    command.add_flag("--json", arguments.json, "Print JSON in full precision");
    addNumber(command, "--fps", "F", arguments.fps, {limits::lowestFps, limits::highestFps},
              "Frames a second");
    addChoice(command, "--bounce", arguments.bounce, "How a frame is worked out");
    addChoice(command, "--edges", arguments.edges, "What all four sides do");
    addFile(command, "--trace", arguments.trace, "Write every free shape's state at every frame");
    addFile(command, "--events", arguments.events, "Write every hit, wrap, removal and respawn");
    addFile(command, "--impacts", arguments.impacts, "Write every hit's impulse, energy loss and velocities");
    addForce(command, arguments.force);
    addSolid(command, arguments.solid);
}

void describe(CLI::App& command, ConvertArguments& arguments) {
    addInput(command, "IN", arguments.input, "The scene to read");
    addInput(command, "OUT", arguments.output,
             "The file to write: " + listOfChoices(extensionsOf({Content::Scene, Content::Map})));
    addForce(command, arguments.force);
    addSolid(command, arguments.solid);
    command.add_flag("--merge", arguments.merge,
                     "Write the outlines of the merged solids, as closed polylines");
    command
        .add_flag("--convex", arguments.convex,
                  "Write the solids as convex polygons of at most eight vertices")
        ->excludes("--merge");
}

void describe(CLI::App& command, RenderArguments& arguments) {
    addInput(command, "FILE", arguments.input, "The scene or map to draw");
    addInput(command, "OUT", arguments.output,
             concat("A picture (", listOfChoices(extensionsOf({Content::Picture})), ") or a film (",
                    listOfChoices(extensionsOf({Content::Film})), ")"));
    addNumber(command, "--time", "T", arguments.time, {0, limits::runSeconds},
              "The moment of a picture (0), or the length of a film (5)");
    CLI::Option* size = addNumber(command, "--size", "PX", arguments.size, {64, limits::pictureSide, true},
                                  "Pixels along the longer side (1200)");
    addNumber(command, "--scale", "S", arguments.scale, {1e-12},
              "Draw exactly the world, at this many pixels a unit")
        ->excludes(size);
    addNumber(command, "--slow", "N", arguments.slow, {1 / limits::slowMotion, limits::slowMotion},
              "Make a film last this many times as long as the run");
    const auto takeOverlays = [&arguments](const std::vector<std::string>& words) {
        arguments.show.emplace();
        for (const std::string& word : words) {
            const std::optional<Overlay> overlay = named<Overlay>(CLI::detail::trim_copy(word));
            if (!overlay)
                throw Error("each word of --show " + mustBeOneOf<Overlay>(word));
            arguments.show->push_back(*overlay);
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--show", takeOverlays, "What to draw, with commas between: " + listOfChoices(namesOf<Overlay>))
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    addNumber(command, "--gap", "G", arguments.gap, {}, "Mark pairs that are apart by at most this");
    command.add_flag("--every-frame", arguments.everyFrame, "Write a film as numbered PNG files");
    command.add_flag("--dark", arguments.dark, "Use the dark theme");
    addForce(command, arguments.force);
    addSolid(command, arguments.solid);
}

int run(int argc, char** argv) {
    CLI::App app("Checks and simulates 2D collision scenes.", "carom");
    app.set_version_flag("--version", "carom " CAROM_VERSION, "Print the version and exit");
    app.footer("Flags override the scene's settings. See `carom COMMAND --help`.\n"
               "Exit status: 0 fine, 1 check or lint found something, 2 bad usage or input,\nor a check "
               "that could not finish.");
    app.allow_windows_style_options(false); // A path can start with a slash.
    app.require_subcommand(0, 1);
    std::function<int()> command = []() -> int { throw Error("a command is required; see `carom --help`"); };
    const auto add = [&]<class Arguments>(const char* name, const char* help, int (*act)(const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        const auto choose = [=, &command] { command = [=] { return act(*arguments); }; };
        describe(*app.add_subcommand(name, help)->callback(choose), *arguments);
    };
    add("check", "List the shapes that overlap, touch or leave the world", check);
    add("lint", "Find what hurts a player in a level, and fix it", lint);
    add("simulate", "Move the balls and bodies, and print their last state", simulate);
    add("convert", "Write a scene or a Tiled map as either", convert);
    add("render", "Draw a scene with its highlights, or a run", render);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        const int status = app.exit(request, text);
        print(text.str());
        return status;
    } catch (const CLI::ParseError& error) {
        const std::string name =
            app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        throw Error(concat(printable(error.what()), "; see `carom ", name, "--help`"));
    }

    return command();
}

int runAndReport(int argc, char** argv) {
    try {
        const int status = run(argc, argv);
        hideProgress();
        return status;
    } catch (const std::bad_alloc&) {
        printError("there is not enough memory");
    } catch (const std::exception& error) {
        throwIfInterrupted(); // A write to a closed pipe is not an error to report.
        printError(messageOf(error));
    }
    return exitBadInput;
}

} // namespace
} // namespace cli
} // namespace carom

int main(int argc, char** argv) {
    carom::os::catchInterruptions();
    try {
        return carom::cli::runAndReport(argc, argv);
    } catch (const carom::cli::Interrupted&) {
        carom::os::dieOfInterruption();
    }
}
