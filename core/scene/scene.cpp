
#include <carom/scene.h>

namespace carom {

Emitter emitterOf(const Settings& settings) {
    const World& world = settings.world;
    return settings.simulation.emitter.value_or(Emitter{{world.x + world.width / 2, world.y + world.height}});
}

} // namespace carom
