#pragma once

// The panels. They talk to the document or to playback, never to each other.

#include "document/document.h"
#include "preferences/preferences.h"

class QAction;
class QWidget;

namespace carom {

class Clock;
class Playback;

/// The selected shapes' values or, with none selected, the world's.
QWidget* makePropertiesPanel(Document& document);
QWidget* makeSimulationPanel(Document& document, Preferences& preferences,
                             const std::function<void(int)>& addBalls);
QWidget* makeShapesPanel(Document& document, const Clock& clock);
QWidget* makeLayersPanel(Document& document);
QWidget* makeExplainPanel(const Document& document);
QWidget* makeEventsPanel(Playback& playback);
QWidget* makePlotsPanel(Playback& playback);
/// The bar under the canvas; a null among `buttons` is a space.
QWidget* makeTimelineBar(const Document& document, Playback& playback, const QList<QAction*>& buttons);

} // namespace carom
