#include <carom/shape_set.h>

#include <iostream>
#include <string_view>

int main() {
    // A floor of 16 px tiles with a pit, then a ramp up to a wall. A coin floats over the pit.
    carom::ShapeSet level;
    constexpr std::string_view floor = "######  ########";
    for (std::size_t column = 0; column < floor.size(); ++column)
        if (floor[column] == '#')
            level.add(carom::Rect{16 * static_cast<double>(column), 0, 16, 16});
    level.add(carom::Polygon{{{208, 0}, {240, -16}, {240, 0}}});
    level.add(carom::Rect{240, -64, 16, 64});
    const carom::ShapeHandle coin = level.add(carom::Circle{{116, -36}, 4}, {.sensor = true});

    constexpr double step = 1.0 / 60;
    carom::Vec2 feet{8, 0};
    carom::Vec2 velocity{90, 0};
    carom::SlideResult moved;
    for (int frame = 1; !moved.onWall && frame <= 600; ++frame) {
        const bool stood = moved.onGround;
        if (stood && !level.castRay(feet + carom::Vec2{8, -8}, {0, 32})) {
            std::cout << "frame " << frame << ": no ground ahead, so jump\n";
            velocity.y = -220;
        }
        velocity.y += 800 * step;

        const carom::Rect body{feet.x - 5, feet.y - 14, 10, 14};
        moved = level.moveAndSlide(body, velocity * step, {.up = {0, -1}, .snapDistance = stood ? 2.0 : 0});
        feet += moved.offset;
        if (velocity.y > 0 ? moved.onGround : moved.onCeiling)
            velocity.y = 0;

        for (const carom::ShapeHandle sensor : moved.sensors)
            if (sensor == coin) {
                std::cout << "frame " << frame << ": took the coin\n";
                level.remove(coin);
            }
    }
    std::cout << "stopped by a wall at " << feet.x << ", " << feet.y << '\n';
}
