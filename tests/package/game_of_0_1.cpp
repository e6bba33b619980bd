// The manual's example in release 0.1. It is frozen: every release must build it, and it must print the same.

#include <carom/contacts.h>
#include <carom/simulation.h>

#include <iostream>

int main() {
    carom::Scene scene;
    scene.shapes = {{"wall", carom::Rect{300, 0, 20, 600}},
                    {"crate", carom::Rect{315, 100, 40, 40}},
                    {"ball", carom::Ball{{100, 300}, 10, {95, 0}}}};

    for (const carom::Contact& contact : carom::findContacts(scene).pairs)
        std::cout << scene.shapes[contact.a].id << " and " << scene.shapes[contact.b].id << " overlap by "
                  << -contact.separation.distance << '\n';

    carom::Simulation simulation(scene);
    simulation.advanceTo(3, [&](const carom::Event& event) {
        if (event.kind == carom::EventKind::Shape)
            std::cout << "hit the " << scene.shapes[event.other].id << " after " << event.time << " s\n";
    });
}
