#include "scene/sides.h"

#include <carom/scene.h>

namespace carom {

Emitter emitterOf(const Settings& settings) {
    const World& world = settings.world;
    return settings.simulation.emitter.value_or(Emitter{{world.x + world.width / 2, world.y + world.height}});
}

void fitEmitterToWorld(Settings& settings) {
    const double factor = settings.world.height / World{}.height;
    if (settings.simulation.emitter || !respawns(settings.simulation.edges) || factor == 1)
        return;
    Emitter& emitter = *(settings.simulation.emitter = emitterOf(settings));
    emitter.vx = {emitter.vx[0] * factor, emitter.vx[1] * factor};
    emitter.vy = {emitter.vy[0] * factor, emitter.vy[1] * factor};
}

} // namespace carom
