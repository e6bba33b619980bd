#pragma once

// What Carom refuses. The manual's page on limits gives the same figures.

#include <cstddef>

namespace carom::limits {

inline constexpr std::size_t fileBytes = std::size_t{1} << 30U;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t jsonValues = 16'000'000; ///< Held at once: a scene's shapes are read one by one.
inline constexpr std::size_t shapes = 5'000'000;
inline constexpr std::size_t vertices = 10'000;           ///< Of one shape.
inline constexpr std::size_t listedPairs = 5'000'000;     ///< Of one check; also the findings in a baseline.
inline constexpr std::size_t unlistedPairs = 200'000'000; ///< That one check passes over.
inline constexpr std::size_t layers = 4'096;
inline constexpr std::size_t notes = 1'000;
inline constexpr std::size_t textBytes = 20'000; ///< Of a note, a title or a description.
inline constexpr std::size_t plots = 2;
inline constexpr double shortestSpan = 1e-6; ///< Seconds, of a trail, a plot or an arrow.
inline constexpr double longestSpan = 60;
inline constexpr std::size_t mapElements = 5'000'000; ///< Of one XML file.
inline constexpr double mapCells = 100'000'000;
inline constexpr std::size_t mapVertices = 50'000'000;
/// The values of one layer, object or tile, counting members, items and what it inherits in Tiled.
inline constexpr std::size_t properties = 10'000;
inline constexpr std::size_t propertyBytes = std::size_t{16} << 20U;   ///< Of their names and values.
inline constexpr std::size_t mapPropertyBytes = std::size_t{4} << 30U; ///< In memory, of all of a map's.
/// A Tiled project is also looked for in the subfolders of a map's folder, and of so many folders above it.
inline constexpr std::size_t projectLevels = 3;
inline constexpr std::size_t projectSubfolders = 200; ///< If a folder has more, none of them is searched.
inline constexpr std::size_t nestedMaps = 8;          ///< Levels of maps that are images in other maps.
inline constexpr std::size_t rulesBytes = std::size_t{1} << 20U;
inline constexpr std::size_t selectors = 1'000;     ///< In one list of a level's rules.
inline constexpr std::size_t crowdedSolids = 5'000; ///< That lint merges in one place.
inline constexpr std::size_t findings = 5'000'000;  ///< Steps and cracks in one level.
inline constexpr std::size_t gameFiles =
    1'000'000; ///< That are looked through for the maps under one rules file.
inline constexpr std::size_t referenceImages = 100;
inline constexpr double imagePixels = 8'192.0 * 8'192; ///< Of one image that is drawn.
/// Of all the images of a level, and of the tiles cut from them.
inline constexpr double artPixels = 4 * imagePixels;
/// Unbroken rows of opaque pixels in an image that is traced.
inline constexpr std::size_t tracedRuns = 100'000;
inline constexpr std::size_t tracedIslands = 200;
inline constexpr double pictureSide = 16'384;
inline constexpr double slowMotion = 1e6;
inline constexpr double filmFrames = 100'000;
inline constexpr double magnitude = 1e12; ///< Of a coordinate, a size, a speed or gravity.
inline constexpr double lightestMass = 1e-30;
inline constexpr double heaviestMass = 1e30;
inline constexpr double lowestInertia = 1e-6;
inline constexpr double highestInertia = 1e6;
inline constexpr double friction = 1'000; ///< Also of rolling resistance.
inline constexpr double hits = 1e9;
inline constexpr double obstacleSpin = 1e7;    ///< Degrees a second.
inline constexpr double shortestPeriod = 1e-4; ///< Seconds.
inline constexpr double shortestDrag = 1e-6;   ///< Seconds, of one step of a drag.
inline constexpr std::size_t inputs = 1'000'000;
inline constexpr double lowestFps = 1e-3;
inline constexpr double highestFps = 1e6;
inline constexpr double runSeconds = 1e7;

} // namespace carom::limits
