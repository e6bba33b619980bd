#pragma once

#include "scene/drive.h"

namespace carom {

/// An Input as a run takes it. Its shape is one of the scene that is in force at its time.
struct RunInput {
    double time = 0;
    std::optional<KeySet> keys{}; ///< If absent, this is a step of a drag.
    Index shape = 0;
    Vec2 by{};
    double seconds = 0;
    bool operator==(const RunInput&) const = default;
};

/// In order of time.
using RunInputs = std::shared_ptr<const std::vector<RunInput>>;

/// Leaves out the drags of what is no obstacle of the scene.
std::vector<RunInput> runInputsOf(std::span<const Input> inputs, const Scene& scene);
Input inputOf(const RunInput& input, const Scene& scene);

} // namespace carom
