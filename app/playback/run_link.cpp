#include "playback/run_link.h"

namespace carom {
namespace {

void showNewestFrame(Playback& playback, RunEditor& run) {
    const Playback::Arrival arrival = playback.takeFrame();
    if (arrival == Playback::Arrival::Failed)
        run.end();
    if (arrival != Playback::Arrival::Taken)
        return;
    run.showPast(playback.frame()->beforeLastEdit ? playback.frame()->source : nullptr);
    const Frame* frame = playback.frame();
    if (!frame) // Showing another scene cancels a drag, and undoing that drag can end the run.
        return;
    playback.refreshMatch();
    run.noteRun(playback.isAtHit(), playback.isPlayed());
    if (frame->time == 0)
        run.showStart();
    else
        run.show(playback.match()(frame->own.poses), jointChangesIn(*frame, playback.match()), frame->time,
                 playback.isPlaying());
    emit playback.changed();
}

} // namespace

RunLink::RunLink(Document& document, Playback& playback) {
    RunEditor& run = document.run();
    QObject::connect(&document, &Document::loaded, &playback, &Playback::reset);
    QObject::connect(&run, &RunEditor::ended, &playback, &Playback::reset);
    QObject::connect(&run, &RunEditor::edited, &playback, &Playback::followEdit);
    QObject::connect(&run, &RunEditor::restored, &playback, &Playback::restore);
    QObject::connect(&run, &RunEditor::rewinding, &playback, &Playback::rememberMoment);
    QObject::connect(&run, &RunEditor::rewound, &playback, [&] {
        playback.returnToMoment();
        run.noteRun(playback.isAtHit(), false);
    });
    QObject::connect(
        &playback, &Playback::frameArrived, &playback, [&] { showNewestFrame(playback, run); },
        Qt::QueuedConnection);
}

} // namespace carom
