#include "recording/track.h"

#include "geometry/shapes.h"
#include "lessons/hit.h"

#include <utility>

namespace carom {
namespace {

constexpr double samplesPerSecond = 60;
constexpr std::size_t maxLogEntries = 500;
constexpr std::size_t maxMarks = 60;
constexpr std::size_t maxPathPoints = 240'000; ///< Of all paths together.
constexpr std::size_t maxPointsOfAPath = 10'000;
constexpr std::size_t maxSampledBalls = 2000; ///< With more, only the moments that are shown are sampled.
constexpr std::size_t maxTrails = 300;        ///< With more balls, only the selected ones have trails.
constexpr std::size_t maxPlotted = 8;
constexpr std::size_t maxBounces = 4;
constexpr double maxSamples = 600;
constexpr double maxMarkedFps = 1000; ///< Past it, a path does not have a point for each frame.
constexpr double comparedSeconds = 10;

template <class Items>
void keepLast(Items& items, std::size_t count) {
    while (items.size() > count)
        items.pop_front();
}

template <class Items>
void dropBefore(Items& items, double time) {
    while (!items.empty() && items.front().time < time)
        items.pop_front();
}

bool isOnGrid(double time, double perSecond) {
    return static_cast<double>(frameAt(time, perSecond)) / perSecond == time;
}

} // namespace

Recording recordingFor(const Options& options, const Scene& scene, std::span<const Index> selection) {
    const bool hasPaths = options.showTrails || options.showDots || options.compare;
    Recording recording{scene.settings.simulation.fps, hasPaths ? options.trailSeconds : 0, 0,
                        options.compare};
    for (const Index shape : selection.first(selection.size() <= maxPlotted ? selection.size() : 0))
        if (isBall(scene.shapes[shape].geometry))
            recording.selected.push_back(scene.shapes[shape].id);
    return recording;
}

Track::Track(const Timeline::History& history, std::size_t memory) : timeline_(history, memory) {
    takeSample();
}

double Track::fps() const {
    return isStepped() ? timeline_.scene()->settings.simulation.fps : recording_.fps;
}

double Track::pathSeconds() const {
    return std::max(recording_.trailSeconds, recording_.compare ? comparedSeconds : 0);
}

void Track::record(const Recording& recording) {
    if (recording == recording_)
        return;
    needsReplay_ = needsReplay_ || recording.trailSeconds > 0 || recording.plotSeconds > 0;
    recording_ = recording;
    plotted_ = recording.selected;
    followed_ = nullptr;
    follow(*timeline_.scene());
}

void Track::amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated) {
    timeline_.amend(std::move(edited), placed, isOutdated);
    std::erase_if(paths_, [&](const auto& path) { return placed.contains(path.second.id); });
    followed_ = nullptr;
    takeSample();
}

void Track::restore(const Timeline::History& history, double time) {
    timeline_.restore(history, time);
    log_.clear();
    followed_ = nullptr;
    needsReplay_ = true;
}

/// Finds the plotted balls and the paths' balls again, in a scene whose indices may differ.
void Track::follow(const Scene& scene) {
    if (std::exchange(followed_, &scene) == &scene)
        return;
    std::map<std::string, BallPath> points;
    for (auto& [index, path] : std::exchange(paths_, {}))
        points[path.id] = std::move(path.points);
    ballCount_ = static_cast<std::size_t>(std::ranges::count_if(scene.shapes, isBall, &Shape::geometry));
    plottedAt_.clear();
    frameStart_.clear();
    const bool plotsAll = recording_.selected.empty() && ballCount_ <= maxPlotted;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (!isBall(shape.geometry))
            continue;
        const auto place = static_cast<std::size_t>(std::ranges::find(plotted_, shape.id) - plotted_.begin());
        if (place == plotted_.size() && plotsAll && place < maxPlotted)
            plotted_.push_back(shape.id);
        if (place < plotted_.size())
            plottedAt_[index] = place;
        if (pathSeconds() > 0 && (ballCount_ <= maxTrails || place < plotted_.size()))
            paths_[index] = {shape.id, std::move(points[shape.id])};
    }
}

void Track::addToPath(Index ball, const PathPoint& point) {
    if (const auto path = paths_.find(ball); path != paths_.end()) {
        path->second.points.push_back(point);
        keepLast(path->second.points, std::min<std::size_t>(maxPathPoints / paths_.size(), maxPointsOfAPath));
    }
}

void Track::note(const Event& event, const Scene& scene) {
    follow(scene);
    log_.push_back(
        {event, scene.shapes[event.ball].id, hasOtherShape(event.kind) ? scene.shapes[event.other].id : ""});
    if (const Motion* start = findMotion(frameStart_, event.ball);
        start && event.time - frameStartTime_ < 1.5 / fps())
        log_.back().frameStart = *start;
    keepLast(log_, maxLogEntries);
    addToPath(event.ball, {event.time, event.position});
    if (event.kind == EventKind::Wrap || event.kind == EventKind::Respawn) {
        addToPath(event.ball, {event.time, event.position, true});
        addToPath(event.ball, {event.time, *passageOf(event, scene).goesOnAt});
    }
    if (event.kind == EventKind::Pocket && scene.shapes[event.other].pocket == Pocket::Respawn) {
        addToPath(event.ball, {event.time, event.position, true});
        addToPath(event.ball, {event.time, emitterOf(scene.settings).position});
    }
    if (!isHit(event.kind))
        return;
    const Hit hit = hitOf(event, scene);
    marks_.push_back({event.time, hit.point, event.normal});
    keepLast(marks_, maxMarks);
    if (hit.b.isBall())
        addToPath(event.other, {event.time, hit.b.centre});
}

double Track::nextSampleAfter(double time) const {
    const auto next = [time](double perSecond) {
        // frameAt() rounds a time up if it is a hair before a frame.
        const auto count = static_cast<double>(frameAt(time, perSecond));
        return count / perSecond > time ? count / perSecond : (count + 1) / perSecond;
    };
    const double frame = next(fps() <= maxMarkedFps ? fps() : samplesPerSecond);
    return isStepped() ? frame : std::min(frame, next(samplesPerSecond));
}

void Track::takeSample() {
    const Scene& scene = *timeline_.scene();
    follow(scene);
    const double time = timeline_.time();
    const bool plots = recording_.plotSeconds > 0;
    const bool keepsStart = isStepped() && ballCount_ <= maxTrails;
    Motions motions =
        !paths_.empty() || keepsStart || (plots && !plottedAt_.empty()) ? timeline_.motions() : Motions{};

    // Points in between would fill a path in slow motion. result() adds the present one.
    if (const bool isFrame = isOnGrid(time, fps());
        isFrame || isOnGrid(time, samplesPerSecond) || time == timeline_.sceneSince())
        for (const auto& [ball, path] : paths_)
            if (const Motion* motion = findMotion(motions, ball);
                motion &&
                !(!path.points.empty() && path.points.back().isFrame && path.points.back().time == time))
                addToPath(ball, {time, motion->position, false, isFrame});

    if (plots) {
        Sample sample{time, timeline_.simulation().totals()};
        sample.balls.resize(plotted_.size());
        for (const auto& [ball, place] : plottedAt_)
            if (const Motion* motion = findMotion(motions, ball))
                sample.balls[place] = withMotion(scene.shapes[ball].geometry, *motion);
        // The last sample is always the present, and takes the place of one that is too near its own
        // predecessor.
        if (samples_.size() > 1 && samples_.back().time - samples_[samples_.size() - 2].time <
                                       0.99 * recording_.plotSeconds / maxSamples)
            samples_.pop_back();
        samples_.push_back(std::move(sample));
    }
    frameStart_ = keepsStart ? std::move(motions) : Motions{};
    frameStartTime_ = time;
}

void Track::forgetFrom(double time) {
    const bool leavesGap = time > timeline_.time();
    std::erase_if(log_, [&](const LogEntry& entry) { return leavesGap || entry.event.time > time; });
    std::erase_if(samples_,
                  [&](const Sample& sample) { return leavesGap || needsReplay_ || sample.time >= time; });
    marks_.clear();
    for (auto& [ball, path] : paths_)
        path.points.clear();
}

void Track::forgetOld() {
    const double now = timeline_.time();
    dropBefore(samples_, now - recording_.plotSeconds);
    dropBefore(marks_, now - Frame::markSeconds);
    for (auto& [ball, path] : paths_)
        dropBefore(path.points, now - pathSeconds());
}

/// The seconds before `time` that can be replayed in a few hundredths of a second.
double Track::affordableReplay(double time) const {
    constexpr double work = 2e6;
    // Recording its events doubles what a stretch costs.
    const double perSecond =
        2 * timeline_.workPerSecondAt(time) + 3 * samplesPerSecond * static_cast<double>(ballCount_);
    const double wanted = std::max({comparedSeconds, pathSeconds(), recording_.plotSeconds});
    // A stepped mode's events are all at the end of a frame, so it replays at least that frame.
    return std::max(std::min(wanted, work / (perSecond + 1)), isStepped() ? 2 / fps() : 0);
}

bool Track::goTo(double time, bool isPlaying, const Timeline::KeepGoing& mayGoOn) {
    isPlaying_ = isPlaying;
    // The caller may make a frame while it is asked, perhaps just after the run has passed an edit.
    const Timeline::KeepGoing keepGoing = [&] {
        follow(*timeline_.scene());
        return mayGoOn();
    };
    const double replayFrom = std::max(timeline_.earliest(), time - affordableReplay(time));
    const bool isKnownJump = !isPlaying && replayFrom > timeline_.time() + 1;
    if (time < timeline_.time() || isKnownJump || needsReplay_) {
        forgetFrom(replayFrom);
        needsReplay_ = !timeline_.seek(replayFrom, keepGoing);
        if (needsReplay_)
            return false;
        takeSample();
    }
    const Timeline::EventHandler onEvent = [&](const Event& event, const Scene& scene) {
        note(event, scene);
    };
    const bool everySample =
        (recording_.plotSeconds > 0 || !paths_.empty() || (isStepped() && ballCount_ <= maxTrails)) &&
        ballCount_ <= maxSampledBalls;
    for (double reached = timeline_.time(); reached < time;) {
        reached = everySample ? std::min(time, nextSampleAfter(reached)) : time;
        const bool arrived = timeline_.advanceTo(reached, onEvent, keepGoing);
        takeSample();
        forgetOld();
        if (!arrived || (reached < time && !keepGoing()))
            return false;
    }
    return true;
}

const BallPath* Track::pathOf(Index ball) const {
    const auto found = paths_.find(ball);
    return found == paths_.end() ? nullptr : &found->second.points;
}

std::uint64_t Track::hits() const {
    const Simulation& simulation = timeline_.simulation();
    return simulation.count(EventKind::Ball) + simulation.count(EventKind::Shape) +
           simulation.count(EventKind::Edge);
}

ModeResult Track::result() const {
    const double now = timeline_.time();
    ModeResult result{timeline_.scene()->settings.simulation.bounce, now, timeline_.motions(),
                      timeline_.simulation().obstacles()};
    for (const auto& [ball, path] : paths_) {
        const auto first = std::ranges::partition_point(
            path.points, [&](const PathPoint& point) { return point.time < now - recording_.trailSeconds; });
        result.trails.push_back({ball, {first, path.points.end()}});
        if (const Motion* motion = findMotion(result.motions, ball); motion && !isStepped())
            result.trails.back().points.push_back({now, motion->position});
    }
    if (isPlaying_ && fps() > Frame::slowFps)
        return result;
    const auto isAtWall = [&](const Event& event) {
        const ObstacleState* state = findState(result.obstacles, event.other);
        return event.kind == EventKind::Edge ||
               (event.kind == EventKind::Shape && !timeline_.scene()->shapes[event.other].drive &&
                (!state || state->offset == Vec2{}));
    };
    // Events up to the last edit have the indices of an earlier scene.
    for (auto entry = log_.rbegin(); entry != log_.rend() && entry->event.time == now &&
                                     now > timeline_.sceneSince() && result.bounces.size() < maxBounces;
         ++entry)
        if (entry->frameStart && isAtWall(entry->event))
            if (const auto bounce = steppedBounceOf(entry->event, *entry->frameStart, *timeline_.scene()))
                result.bounces.push_back({entry->event, bounce});
    return result;
}

void Track::describe(Frame& frame) const {
    frame.source = timeline_.chapter().source;
    frame.scene = timeline_.scene();
    frame.sceneSince = timeline_.sceneSince();
    frame.fps = fps();
    frame.time = timeline_.time();
    frame.earliest = timeline_.earliest();
    frame.latest = timeline_.latest();
    frame.beforeLastEdit = timeline_.isBeforeLastEdit();
    frame.own = result();
    frame.hits = hits();
    frame.sensors = timeline_.sensorCounts();
    frame.plotted = plotted_;
    frame.log.assign(log_.begin(), log_.end());
    frame.samples.assign(samples_.begin(), samples_.end());
    frame.marks.assign(marks_.begin(), marks_.end());
}

} // namespace carom
