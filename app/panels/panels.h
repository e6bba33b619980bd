#pragma once

// The panels. They talk to the document or to playback, never to each other.

#include "document/document.h"
#include "preferences/preferences.h"

class QAction;
class QImage;
class QWidget;

namespace carom {

class Clock;
class LiveGame;
class LiveLint;
class Playback;
struct Plot;

/// The Properties panel shows the selected shapes' values or, with none selected, the scene's.
QWidget* makePropertiesPanel(Document& document, const Preferences& preferences, const Clock& clock);
QWidget* makeSimulationPanel(Document& document, Preferences& preferences);
QWidget* makeShapesPanel(Document& document, const Clock& clock);
QWidget* makeLayersPanel(Document& document);
/// What the Level panel's buttons ask of the window.
struct LevelRequests {
    std::function<void()> saveRules;
    std::function<void()> addImage;
    std::function<void(std::size_t image)> trace;
    std::function<void(Index shape)> drawTileShape;
    /// Lets the user change a kind of door, by picking the fields of `object` if that is not null.
    std::function<std::optional<DoorKind>(const MapObject* object, const DoorKind&)> askForDoorKind;
};
/// The Level panel sets what is solid, what lint checks, and how the art is shown.
QWidget* makeLevelPanel(Document& document, Preferences& preferences, const LevelRequests& requests);
/// What the Maps panel asks of the window.
struct MapsRequests {
    /// Opens a map and, if a `place` is given, goes to the finding there.
    std::function<void(const std::filesystem::path& map, std::optional<Vec2> place)> open;
    std::function<void()> showChart;
};
/// The Maps panel lists the maps of the open map's game, with their findings.
QWidget* makeMapsPanel(const Document& document, const LiveGame& game, const LiveLint& lint,
                       const MapsRequests& requests);
QWidget* makeExplainPanel(const Document& document, const Playback& playback, const Preferences& preferences);
QWidget* makeBallsPanel(Document& document, const Playback& playback, const Preferences& preferences);
using AskForRange = std::function<void(std::size_t slider)>;
/// The bar has the scene's sliders, and is hidden while there are none.
QWidget* makeSliderBar(Document& document, const AskForRange& askForRange);
QWidget* makeEventsPanel(const Document& document, Playback& playback);
using ExportPlot = std::function<void(const Plot& plot, const QImage& picture)>;
QWidget* makePlotsPanel(const Document& document, Playback& playback, Preferences& preferences,
                        const ExportPlot& exportPlot);
/// The timeline bar goes under the canvas. A null among `buttons` makes a space. `bars` go beside the
/// slider, where they can come and go without moving or covering the canvas.
QWidget* makeTimelineBar(const Document& document, Playback& playback, const QList<QAction*>& buttons,
                         const QList<QWidget*>& bars);

} // namespace carom
