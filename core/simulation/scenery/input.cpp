#include "simulation/scenery/input.h"

#include <map>

namespace carom {

std::vector<RunInput> runInputsOf(std::span<const Input> inputs, const Scene& scene) {
    std::map<std::string_view, std::optional<Index>> dragged;
    for (const Input& input : inputs)
        if (!input.keys)
            dragged[input.drag];
    for (Index shape = 0; shape < scene.shapes.size() && !dragged.empty(); ++shape)
        if (const auto found = dragged.find(scene.shapes[shape].id);
            found != dragged.end() && !isFree(scene.shapes[shape]))
            found->second = shape;
    std::vector<RunInput> taken;
    for (const Input& input : inputs)
        if (input.keys)
            taken.push_back({input.time, keysNamed(*input.keys)});
        else if (const std::optional<Index> shape = dragged[input.drag])
            taken.push_back({input.time, std::nullopt, *shape, input.by, input.seconds});
    return taken;
}

Input inputOf(const RunInput& input, const Scene& scene) {
    if (input.keys)
        return {input.time, namesOfKeys(*input.keys)};
    return {input.time, std::nullopt, scene.shapes[input.shape].id, input.by, input.seconds};
}

} // namespace carom
