#pragma once

#include "scene/drive.h"

namespace carom {

/// A player's Input as a run takes it. `shape` is an index into the scene that is in force at `time`.
struct RunInput {
    double time = 0;
    /// The keys that are down from then on. If absent, this is a step of a drag or a pull.
    std::optional<KeySet> keys{};
    Index shape = 0;
    Vec2 by{};
    double seconds = 0;
    bool isPull = false; ///< This is a step of a pull.
    Vec2 grip{};
    std::optional<Vec2> to{};
    bool operator==(const RunInput&) const = default;
};

/// A shared list of inputs, in order of time.
using RunInputs = std::shared_ptr<const std::vector<RunInput>>;

/// Converts a scene's inputs for a run. Leaves out any drag or pull of a shape that cannot have one.
std::vector<RunInput> runInputsOf(std::span<const Input> inputs, const Scene& scene);
Input inputOf(const RunInput& input, const Scene& scene);

} // namespace carom
