#include "scene/layer_rules.h"

#include <algorithm>

namespace carom {

LayerRules::LayerRules(std::span<const Layer> layers) {
    const auto enrol = [&](const std::string& name) {
        return numbers_.try_emplace(name, static_cast<Number>(numbers_.size() + 1)).first->second;
    };
    for (const Layer& layer : layers)
        for (const std::string& ignored : layer.ignores) {
            const Number own = enrol(layer.name);
            const Number other = enrol(ignored);
            ignored_.emplace_back(std::min(own, other), std::max(own, other));
        }
    std::sort(ignored_.begin(), ignored_.end());
}

LayerRules::Number LayerRules::numberOf(const std::string& layer) const {
    const auto found = numbers_.find(layer);
    return found == numbers_.end() ? 0 : found->second;
}

bool LayerRules::ignores(Number a, Number b) const {
    return std::binary_search(ignored_.begin(), ignored_.end(), std::pair{std::min(a, b), std::max(a, b)});
}

} // namespace carom
