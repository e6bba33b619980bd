#pragma once

// What Carom refuses. The manual's page on limits gives the same figures.

#include <cstddef>

namespace carom::limits {

inline constexpr std::size_t fileBytes = std::size_t{1} << 30U;
/// Levels of nesting in JSON, in XML and in Tiled's classes.
inline constexpr std::size_t nesting = 64;
/// JSON values in memory at once. A scene's shapes are read one by one, so they do not add up.
inline constexpr std::size_t jsonValues = 16'000'000;
inline constexpr std::size_t shapes = 5'000'000;
inline constexpr std::size_t vertices = 10'000;    ///< Vertices of one shape.
inline constexpr std::size_t bodyVertices = 2'000; ///< Vertices of a polygon that is a body.
/// A body is thicker than this fraction of its length.
inline constexpr double thinnestBody = 1e-9;
/// Pairs that one check lists, and findings that it may put in a baseline for one file.
inline constexpr std::size_t listedPairs = 5'000'000;
/// Pairs that one check passes over without listing them.
inline constexpr std::size_t unlistedPairs = 200'000'000;
inline constexpr std::size_t joints = 20'000;
/// Joints among free shapes that are all joined together.
inline constexpr std::size_t linkageJoints = 2'000;
/// The largest stiffness, damping or torque: the heaviest mass times the largest magnitude.
inline constexpr double strength = 1e42;
inline constexpr std::size_t layers = 4'096;
inline constexpr std::size_t notes = 1'000;
inline constexpr std::size_t textBytes = 20'000; ///< Bytes in a note, a title or a description.
inline constexpr std::size_t plots = 2;
inline constexpr std::size_t sliders = 12;
/// `shortestSpan` and `longestSpan` bound the seconds that a trail, a plot or a velocity arrow covers.
inline constexpr double shortestSpan = 1e-6;
inline constexpr double longestSpan = 60;
inline constexpr std::size_t mapElements = 5'000'000; ///< Elements in one XML file.
inline constexpr double mapCells = 100'000'000;
inline constexpr std::size_t mapVertices = 50'000'000;
/// Property values of one layer, object or tile, counting class members, list items and what it inherits in
/// Tiled.
inline constexpr std::size_t properties = 10'000;
/// Bytes in the names and values of the properties of one layer, object or tile.
inline constexpr std::size_t propertyBytes = std::size_t{16} << 20U;
/// Bytes of memory that all of a map's properties take.
inline constexpr std::size_t mapPropertyBytes = std::size_t{4} << 30U;
/// A Tiled project is also looked for in the subfolders of a map's folder, and of so many folders above it.
inline constexpr std::size_t projectLevels = 3;
/// In the search for a Tiled project, a folder with more subfolders than this has none of them searched.
inline constexpr std::size_t projectSubfolders = 200;
inline constexpr std::size_t nestedMaps = 8; ///< Levels of maps that are images in other maps.
inline constexpr std::size_t rulesBytes = std::size_t{1} << 20U;
inline constexpr std::size_t selectors = 1'000; ///< Selectors in one list of a level's rules.
inline constexpr std::size_t doorKinds = 100;
inline constexpr std::size_t doorSelectors = 20;      ///< Selectors in one kind of door.
inline constexpr std::size_t doorPatternBytes = 500;  ///< Bytes in one of those selectors.
inline constexpr std::size_t doorText = 300;          ///< Letters that a placeholder of a door can stand for.
inline constexpr std::size_t ruleShapeVertices = 256; ///< Vertices of a tile's shape in the rules.
inline constexpr std::size_t gameMaps = 50'000;
inline constexpr std::size_t crowdedSolids = 5'000; ///< Solids that lint merges in one place.
inline constexpr std::size_t findings = 5'000'000;  ///< Steps and cracks in one level.
/// Files that are looked through in a search for a game's maps.
inline constexpr std::size_t gameFiles = 1'000'000;
inline constexpr std::size_t referenceImages = 100;
inline constexpr double imagePixels = 8'192.0 * 8'192; ///< Pixels in one image that is drawn.
/// Pixels in all the images of a level, and in the tiles cut from them.
inline constexpr double artPixels = 4 * imagePixels;
/// Unbroken rows of opaque pixels in an image that is traced.
inline constexpr std::size_t tracedRuns = 100'000;
inline constexpr std::size_t tracedIslands = 200;
/// Pixels along one side of an exported picture or film.
inline constexpr double pictureSide = 16'384;
inline constexpr double slowMotion = 1e6;
inline constexpr double tableCells = 20'000'000; ///< Cells in the table over time.
inline constexpr double filmFrames = 100'000;
/// The largest absolute value of a coordinate, a size, a speed or gravity.
inline constexpr double magnitude = 1e12;
inline constexpr double lightestMass = 1e-30;
inline constexpr double heaviestMass = 1e30;
inline constexpr double lowestInertia = 1e-6;
inline constexpr double highestInertia = 1e6;
inline constexpr double friction = 1'000; ///< The largest coefficient of friction or of rolling resistance.
inline constexpr double hits = 1e9;
inline constexpr double spin = 1e7;            ///< Degrees a second, of an obstacle or a body.
inline constexpr double shortestPeriod = 1e-4; ///< Seconds.
inline constexpr double shortestDrag = 1e-6;   ///< Seconds that one step of a player's drag takes.
inline constexpr std::size_t inputs = 1'000'000;
inline constexpr double lowestFps = 1e-3;
inline constexpr double highestFps = 1e6;
inline constexpr double runSeconds = 1e7;

} // namespace carom::limits
