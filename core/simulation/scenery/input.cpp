#include "simulation/scenery/input.h"

#include "scene/joint.h"

#include <map>

namespace carom {

std::vector<RunInput> runInputsOf(std::span<const Input> inputs, const Scene& scene) {
    const auto idOf = [](const Input& input) -> std::string_view {
        return input.pull.empty() ? input.drag : input.pull;
    };
    std::map<std::string_view, std::optional<Index>> held;
    for (const Input& input : inputs)
        if (!input.keys)
            held[idOf(input)];
    for (Index shape = 0; shape < scene.shapes.size() && !held.empty(); ++shape)
        if (const auto found = held.find(scene.shapes[shape].id); found != held.end())
            found->second = shape;
    const bool hasPulls = !held.empty() && needsBodyEngine(scene);
    std::vector<RunInput> taken;
    for (const Input& input : inputs) {
        const std::optional<Index> shape = input.keys ? std::nullopt : held[idOf(input)];
        if (input.keys)
            taken.push_back({input.time, keysNamed(*input.keys)});
        else if (shape && !isFree(scene.shapes[*shape]) && input.pull.empty())
            taken.push_back({input.time, std::nullopt, *shape, input.by, input.seconds});
        else if (shape && isFree(scene.shapes[*shape]) && !input.pull.empty() && hasPulls)
            taken.push_back({input.time, std::nullopt, *shape, {}, 0, true, input.grip, input.to});
    }
    return taken;
}

Input inputOf(const RunInput& input, const Scene& scene) {
    if (input.keys)
        return {input.time, namesOfKeys(*input.keys)};
    const std::string& id = scene.shapes[input.shape].id;
    if (input.isPull)
        return {.time = input.time, .pull = id, .grip = input.grip, .to = input.to};
    return {input.time, std::nullopt, id, input.by, input.seconds};
}

} // namespace carom
