#pragma once

// The parts of validate(). Each throws an Error that names the key and the cause, but not its owner.

#include <carom/scene.h>

#include <span>

namespace carom {

void validate(const Shape& shape);
void validate(const World& world);
void validate(const CollisionSettings& collision);
void validate(const SimulationSettings& simulation);
void validate(std::span<const Layer> layers);
void validate(std::span<const Note> notes);
void validate(std::span<const ReferenceImage> images);
void validate(const View& view);
void validate(const Settings& settings);
/// All but the shapes' ids.
void validateValues(const Scene& scene);

void requireWithin(std::string_view key, double value, double low, double high);

} // namespace carom
