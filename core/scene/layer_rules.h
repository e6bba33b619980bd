#pragma once

#include <carom/scene.h>

#include <map>
#include <span>

namespace carom {

/// The collision filter: which layers collide ("meet"). Layers that no rule mentions share the number 0,
/// which collides with everything.
class LayerRules {
public:
    using Number = std::uint32_t;

    LayerRules() = default;
    explicit LayerRules(std::span<const Layer> layers);

    Number numberOf(const std::string& layer) const;
    bool meet(Number a, Number b) const { return a == 0 || b == 0 || !ignores(a, b); }

private:
    bool ignores(Number a, Number b) const;

    std::map<std::string, Number> numbers_;
    /// The pairs of layers that do not collide, sorted, each with the lower number first.
    std::vector<std::pair<Number, Number>> ignored_;
};

} // namespace carom
