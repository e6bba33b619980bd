#include "simulation/ride.h"

#include "simulation/scenery/features.h"
#include "tuning.h"

namespace carom {

/// A chord of a circle is square to the mean of the normals at its ends.
bool Ride::continuesArc(const Tread& tread) const {
    const Vec2 last = planes_[0].normal;
    return bend_ > 0 && dot(last, tread.normal) > 0 &&
           std::abs(cross(last, tread.normal)) > tuning::gentleBend &&
           std::abs(dot(unit(tread.point - point_), unit(last + tread.normal))) <= tuning::gentleBend;
}

void Ride::note(const Tread& tread) {
    const Vec2 last = planes_[0].normal;
    if (const double bend = std::abs(cross(last, tread.normal)); bend > angleNoise && !continuesArc(tread))
        bend_ = bend <= tuning::gentleBend && dot(last, tread.normal) > 0 ? bend : 0;
    point_ = tread.point;
    const auto same = std::find_if(planes_.begin(), planes_.end() - 1, [&](const Plane& plane) {
        return taxicabLength(plane.normal - tread.normal) <= angleNoise;
    });
    std::move_backward(planes_.begin(), same, same + 1);
    planes_[0] = {tread.normal, dot(tread.normal, tread.point)};
}

double Ride::bendTo(const Tread& tread, double reach) const {
    double greatest = continuesArc(tread) ? std::max(bend_, tuning::gentleBend / 4) : 0;
    for (const auto& [normal, offset] : planes_)
        if (const double bend = std::abs(cross(normal, tread.normal));
            bend > angleNoise && bend <= tuning::gentleBend && dot(normal, tread.normal) > 0 &&
            std::abs(dot(normal, tread.point) - offset) <= tuning::ridingHeight * reach)
            greatest = std::max(greatest, bend);
    return greatest;
}

bool isGraze(double bend, double approach, double slide, double hop) {
    return bend > 0 &&
           approach <= std::min(tuning::grazeForBend * bend, 1.1 * tuning::gentleBend) * slide + hop;
}

double speedUpFor(double energy, double kinetic) {
    return kinetic > 0
               ? std::sqrt(1 + std::clamp(energy / kinetic, -tuning::maxBendShare, tuning::maxBendShare))
               : 1;
}

} // namespace carom
