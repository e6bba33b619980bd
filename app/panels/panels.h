#pragma once

// The panels. They talk to the document or to playback, never to each other.

#include "document/document.h"
#include "preferences/preferences.h"

class QAction;
class QImage;
class QWidget;

namespace carom {

class Clock;
class Playback;
struct Plot;

/// The Properties panel shows the selected shapes' values or, with none selected, the scene's.
QWidget* makePropertiesPanel(Document& document, const Clock& clock);
QWidget* makeSimulationPanel(Document& document, Preferences& preferences,
                             const std::function<void(int)>& addBalls);
QWidget* makeShapesPanel(Document& document, const Clock& clock);
QWidget* makeLayersPanel(Document& document);
/// What the Level panel's buttons ask of the window.
struct LevelRequests {
    std::function<void()> saveRules;
    std::function<void()> addImage;
    std::function<void(std::size_t image)> trace;
};
/// The Level panel sets what is solid, what lint checks, and how the art is shown.
QWidget* makeLevelPanel(Document& document, Preferences& preferences, const LevelRequests& requests);
QWidget* makeExplainPanel(const Document& document, const Playback& playback);
QWidget* makeBallsPanel(Document& document, const Playback& playback);
QWidget* makeEventsPanel(const Document& document, Playback& playback);
using ExportPlot = std::function<void(const Plot& plot, const QImage& picture)>;
QWidget* makePlotsPanel(const Document& document, Playback& playback, Preferences& preferences,
                        const ExportPlot& exportPlot);
/// The timeline bar goes under the canvas. A null among `buttons` makes a space. `toolBar` goes beside the
/// slider, where it can come and go without moving or covering the canvas.
QWidget* makeTimelineBar(const Document& document, Playback& playback, const QList<QAction*>& buttons,
                         QWidget* toolBar);

} // namespace carom
