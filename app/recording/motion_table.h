// The table of the free shapes at one moment, for the Table panel and for the table over time.

#pragma once

#include "scene/parameter.h"
#include "strings/strings.h"

namespace carom {

struct MotionColumn {
    const char* symbol;
    Dimension dimension;
    std::optional<Parameter> parameter{}; ///< What typing into a shape's cell sets.
};

inline constexpr std::array<MotionColumn, 13> motionColumns{{{"m", Dimension::Mass, Parameter::Mass},
                                                             {"vx", Dimension::Speed, Parameter::Vx},
                                                             {"vy", Dimension::VelocityY, Parameter::Vy},
                                                             {"v", Dimension::Speed, Parameter::Speed},
                                                             {"m·vx", Dimension::Momentum},
                                                             {"m·vy", Dimension::MomentumY},
                                                             {"Ek", Dimension::Energy},
                                                             {"Ep", Dimension::Energy},
                                                             {"E", Dimension::Energy},
                                                             {"x", Dimension::X, Parameter::CentreX},
                                                             {"y", Dimension::Y, Parameter::CentreY},
                                                             {"ω", Dimension::Spin, Parameter::Spin},
                                                             {"L", Dimension::AngularMomentum}}};

/// The places of some of the columns.
inline constexpr std::size_t speedColumn = 3;
inline constexpr std::size_t potentialColumn = 7; ///< That of the total energy comes next.
inline constexpr std::size_t spinColumn = 11;     ///< That of the angular momentum comes next.

struct MotionRow {
    enum class Kind { Total, Centre, Springs, Shape };
    Kind kind = Kind::Shape;
    Index shape = 0;
    /// In the user's axes. A number that is only rounding error is 0.
    std::array<std::optional<double>, motionColumns.size()> figures{};
};

struct ListedBody {
    Index shape = 0;
    Body body;
};

/// The rows of the total, the centre of mass and any springs, and then one for each body. `elastic` is the
/// energy in springs. With `centreFrame` all is measured from the centre of mass, where gravity does no work
/// on the whole, and so has no potential energy.
std::vector<MotionRow> motionRowsOf(std::span<const ListedBody> bodies, std::optional<double> elastic,
                                    const Settings& settings, bool centreFrame);

/// The name of a row that is not a shape's.
QString displayName(MotionRow::Kind kind);

} // namespace carom
