#pragma once

// The parts of validate(). Each throws an Error that names the key and the cause, but not its owner.

#include "scene/limits.h"

#include <carom/scene.h>

#include <cmath>
#include <span>

namespace carom {

void validate(const Shape& shape);
/// Throws if the shape cannot work with these settings: no obstacle may glide through a periodic side, and no
/// body or sticky shape may meet a settingOnlyForBalls().
void validate(const Shape& shape, const SimulationSettings& simulation);
void validate(const World& world);
void validate(const CollisionSettings& collision);
void validate(const SimulationSettings& simulation);
void validate(std::span<const Layer> layers);
void validate(std::span<const Note> notes);
void validate(std::span<const ReferenceImage> images);
void validate(std::span<const Input> input);
void validate(std::span<const Slider> sliders);
void validate(const Joint& joint);
/// Throws if a joint that is filledIn() has no length.
void requireLength(const Joint& filled);
/// Throws if a joint cannot work with these settings.
void requireJointsAllowed(const SimulationSettings& simulation);
/// Validates what the scene's joints need of its shapes. Its Error names the joint. `atFault`, if given, gets
/// that joint's index.
void validateJoints(const Scene& scene, std::size_t* atFault = nullptr);
void validate(const View& view);
void validate(const Settings& settings);
/// Validates all of a scene except its shapes' ids.
void validateValues(const Scene& scene);

/// Names a setting that the body engine cannot run with, if there is one.
std::optional<std::string_view> settingOnlyForBalls(const SimulationSettings& simulation);

void requireWithin(std::string_view key, double value, double low, double high);

inline bool isInLimits(Vec2 value) {
    return std::abs(value.x) <= limits::magnitude && std::abs(value.y) <= limits::magnitude;
}

inline void requireInLimits(std::string_view key, Vec2 value) {
    if (!isInLimits(value))
        for (const double part : {value.x, value.y})
            requireWithin(key, part, -limits::magnitude, limits::magnitude);
}

/// Runs `check`, and puts `owner` in front of what it throws.
template <class Check>
void within(std::string_view owner, Check check) {
    try {
        check();
    } catch (const Error& error) {
        throw Error(std::string(owner) + ": " + error.what());
    }
}

} // namespace carom
