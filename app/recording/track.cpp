#include "recording/track.h"

#include "geometry/shapes.h"
#include "lessons/hit.h"
#include "lessons/statistics.h"
#include "simulation/instant.h"

#include <utility>

namespace carom {
namespace {

constexpr double samplesPerSecond = 60;
constexpr std::size_t maxLogEntries = 500;
constexpr std::size_t maxMarks = 60;
constexpr std::size_t maxPathPoints = 240'000; ///< Of all paths together.
constexpr std::size_t maxPointsOfAPath = 10'000;
/// With more balls, only the moments that are shown are sampled.
constexpr std::size_t maxSampledBalls = 2000;
constexpr std::size_t maxTrails = 300; ///< With more balls, only the selected ones have trails.
constexpr std::size_t maxPlotted = 8;
constexpr std::size_t maxBounces = 4;
constexpr double maxSamples = 600;
/// Above this frame rate, a path does not have a point for each frame.
constexpr double maxMarkedFps = 1000;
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

/// Updates `totals` for a change of the free shapes' poses from `from` to `to`, which differ only in velocity
/// and spin.
void changeTotals(Totals& totals, const Scene& scene, const Poses& from, const Poses& to) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (!from[i].isFree)
            continue;
        Body before{from[i].motion, massOf(scene.shapes[from[i].shape])};
        Body after{to[i].motion, before};
        totals.momentum += momentumOf(after) - momentumOf(before);
        totals.kinetic += kineticEnergyOf(after) - kineticEnergyOf(before);
        before.velocity = after.velocity = {};
        totals.rotational += kineticEnergyOf(after) - kineticEnergyOf(before);
    }
}

} // namespace

Recording recordingFor(const Options& options, const Scene& scene, std::span<const Index> selection) {
    const bool hasPaths = options.showTrails || options.showDots || options.compare;
    Recording recording{scene.settings.simulation.fps, hasPaths ? options.trailSeconds : 0, 0,
                        options.compare};
    recording.centreFrame = options.centreFrame;
    recording.keepsRun = options.showForces || options.showAim;
    recording.feelsWalls = options.showGas;
    for (const Index shape : selection.first(selection.size() <= maxPlotted ? selection.size() : 0))
        if (isFree(scene.shapes[shape]))
            recording.selected.push_back(scene.shapes[shape].id);
    return recording;
}

std::vector<std::string> jointsToPlot(const Scene& scene, std::span<const Index> shapes,
                                      const std::set<std::string>& joints) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    std::vector<std::string> ids;
    for (std::size_t index = 0; index < joined.size(); ++index)
        if (const Joint& joint = scene.settings.joints[index];
            hasLength(joint.type) &&
            (!joints.empty()
                 ? joints.contains(joint.id)
                 : shapes.empty() || std::ranges::binary_search(shapes, joined[index].a) ||
                       std::ranges::binary_search(shapes, joined[index].b.value_or(joined[index].a))))
            ids.push_back(joint.id);
    ids.resize(ids.size() <= maxPlotted ? ids.size() : 0);
    return ids;
}

Track::Track(const Timeline::History& history, std::size_t memory)
    : timeline_(history, memory), knocks_(timeline_.time()) {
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
    needsReplay_ = needsReplay_ || recording.trailSeconds > 0 || recording.plotSeconds > 0 ||
                   recording.feelsWalls || recording.centreFrame;
    recording_ = recording;
    plotted_ = recording.selected;
    followed_ = nullptr;
    follow(*timeline_.scene());
}

void Track::amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
                  std::optional<EventPlace> stop) {
    const Instant instant = instantAt(stop);
    log_.resize(log_.size() - instant.done.size() - instant.toCome.size());
    log_.insert(log_.end(), instant.done.begin(), instant.done.end());
    timeline_.amend(std::move(edited), placed, isOutdated, instant.toCome);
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
    ballCount_ = static_cast<std::size_t>(std::ranges::count_if(scene.shapes, isFree));
    plottedAt_.clear();
    frameStart_.clear();
    jointsPlottedAt_.clear();
    for (std::size_t place = 0; place < recording_.joints.size(); ++place)
        if (const auto joint = std::ranges::find(scene.settings.joints, recording_.joints[place], &Joint::id);
            joint != scene.settings.joints.end())
            jointsPlottedAt_[static_cast<Index>(joint - scene.settings.joints.begin())] = place;
    const bool plotsAll = recording_.selected.empty() && ballCount_ <= maxPlotted;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (!isFree(shape))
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
    EventPlace place{timeline_.chapter().momentOf(event), isStop(event.kind) ? 1U : 0U};
    if (!log_.empty() && log_.back().place.time == place.time)
        place.number += log_.back().place.number;
    log_.push_back({event, place, scene.shapes[event.ball].id,
                    hasOtherShape(event.kind) ? scene.shapes[event.other].id : ""});
    if (event.kind == EventKind::Tear)
        log_.back().joint = jointIdOf(event, scene);
    const Vec2 fall = scene.settings.simulation.gravity * (event.time - frameStartTime_);
    if (const Pose* start = findPose(frameStart_, event.ball);
        start && event.time - frameStartTime_ < 1.5 / std::min(fps(), samplesPerSecond)) {
        if (isStepped())
            log_.back().frameStart = start->motion;
        if (isPassage(event.kind))
            log_.back().velocity = start->motion.velocity + fall;
    }
    while (log_.size() > maxLogEntries && log_.front().place.time < place.time)
        log_.pop_front();
    addToPath(event.ball, {event.time, event.position});
    if (event.kind == EventKind::Wrap || event.kind == EventKind::Respawn) {
        addToPath(event.ball, {event.time, event.position, true});
        addToPath(event.ball, {event.time, *passageOf(event, scene).goesOnAt});
    }
    if (event.kind == EventKind::Crush || event.kind == EventKind::Pocket)
        addToPath(event.ball, {event.time, event.position, true});
    if (event.kind == EventKind::Pocket && scene.shapes[event.other].pocket == Pocket::Respawn)
        addToPath(event.ball, {event.time, emitterOf(scene.settings).position});
    if (!isHit(event.kind))
        return;
    const auto noteVelocity = [&](Index ball, Vec2 after) {
        if (const Pose* start = isStepped() ? nullptr : findPose(frameStart_, ball))
            frameStart_[start - frameStart_.data()].motion.velocity = after - fall;
    };
    noteVelocity(event.ball, event.impact.after);
    if (isBetweenFree(event))
        noteVelocity(event.other, event.impact.otherAfter);
    if (recording_.feelsWalls)
        knocks_.note(event, scene);
    marks_.push_back({event.time, event.point, event.normal});
    keepLast(marks_, maxMarks);
    if (isBetweenFree(event))
        addToPath(event.other, {event.time, event.otherPosition});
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

/// A stepped bounce is explained from where its frame began, and a passage from the velocity then.
bool Track::keepsFrameStart() const {
    const auto lets = [](EdgeMode mode) { return mode != EdgeMode::Bounce && mode != EdgeMode::Open; };
    return ballCount_ <= maxTrails &&
           (isStepped() || std::ranges::any_of(timeline_.scene()->settings.simulation.edges.modes, lets));
}

void Track::noteCentre(const Poses& poses) {
    const auto bodyOf = [this](const Pose& pose) {
        return Body{pose.motion, massOf(timeline_.scene()->shapes[pose.shape])};
    };
    centre_ = recording_.centreFrame ? centreOfMass(listOf(poses, bodyOf)) : std::nullopt;
    if (!centre_)
        return;
    // Slow motion would fill the path, so a point that is close to the one before it gives way.
    if (centres_.size() > 1 &&
        centres_.back().time - centres_[centres_.size() - 2].time < 0.1 / samplesPerSecond)
        centres_.pop_back();
    centres_.push_back({timeline_.time(), centre_->position});
}

Vec2 Track::centreTravelSince(double time) const {
    const auto next = std::ranges::lower_bound(centres_, time, {}, &PathPoint::time);
    if (!centre_ || next == centres_.end())
        return {};
    const PathPoint& last = next == centres_.begin() ? *next : next[-1];
    const double share = next->time > last.time ? (time - last.time) / (next->time - last.time) : 1;
    return centre_->position - (last.position + (next->position - last.position) * share);
}

void Track::takeSample() {
    const Scene& scene = *timeline_.scene();
    follow(scene);
    const double time = timeline_.time();
    const bool plots = recording_.plotSeconds > 0;
    const bool keepsStart = keepsFrameStart();
    Poses poses = !paths_.empty() || keepsStart || recording_.centreFrame || (plots && !plottedAt_.empty())
                      ? timeline_.freePoses()
                      : Poses{};

    noteCentre(poses);
    // Only fixed times get a point, or slow motion would fill the path. result() adds a point for the
    // present.
    if (const bool isFrame = isOnGrid(time, fps());
        isFrame || isOnGrid(time, samplesPerSecond) || time == timeline_.sceneSince())
        for (const auto& [ball, path] : paths_)
            if (const Pose* pose = findPose(poses, ball);
                pose &&
                !(!path.points.empty() && path.points.back().isFrame && path.points.back().time == time))
                addToPath(ball, {time, pose->motion.position, false, isFrame, pose->motion.angle});

    if (plots) {
        Sample sample{time, timeline_.simulation().totals()};
        sample.centre = centre_;
        sample.bodies.resize(plotted_.size());
        for (const auto& [ball, place] : plottedAt_)
            if (const Pose* pose = findPose(poses, ball))
                sample.bodies[place] = Body{pose->motion, massOf(scene.shapes[ball])};
        sample.joints.resize(recording_.joints.size());
        for (const auto& [joint, place] : jointsPlottedAt_)
            sample.joints[place] = timeline_.simulation().joint(joint);
        // The newest sample is always of the present. It replaces the previous one if that is too close to
        // the sample before it.
        if (samples_.size() > 1 && samples_.back().time - samples_[samples_.size() - 2].time <
                                       0.99 * recording_.plotSeconds / maxSamples)
            samples_.pop_back();
        samples_.push_back(std::move(sample));
    }
    frameStart_ = keepsStart ? std::move(poses) : Poses{};
    frameStartTime_ = time;
}

void Track::forgetFrom(double time) {
    const bool leavesGap = time > timeline_.time();
    std::erase_if(log_, [&](const LogEntry& entry) { return leavesGap || entry.place.time > time; });
    std::erase_if(samples_,
                  [&](const Sample& sample) { return leavesGap || needsReplay_ || sample.time >= time; });
    marks_.clear();
    centres_.clear();
    knocks_ = WallKnocks(time);
    for (auto& [ball, path] : paths_)
        path.points.clear();
}

void Track::forgetOld() {
    const double now = timeline_.time();
    dropBefore(samples_, now - recording_.plotSeconds);
    dropBefore(marks_, now - Frame::markSeconds);
    knocks_.forgetOld(now);
    dropBefore(centres_, now - pathSeconds() - 1);
    for (auto& [ball, path] : paths_)
        dropBefore(path.points, now - pathSeconds());
}

/// How many seconds of the run before `time` can be replayed in a few hundredths of a second of real time.
double Track::affordableReplay(double time) const {
    constexpr double work = 2e6;
    // Recording the events doubles the cost of simulating.
    const double perSecond =
        2 * timeline_.workPerSecondAt(time) + 3 * samplesPerSecond * static_cast<double>(ballCount_);
    const double wanted = std::max({comparedSeconds, pathSeconds(), recording_.plotSeconds});
    // A stepped mode's events are all at the end of a frame, so it replays at least that frame.
    return std::max(std::min(wanted, work / (perSecond + 1)), isStepped() ? 2 / fps() : 0);
}

bool Track::goTo(double time, bool isPlaying, const Timeline::KeepGoing& mayGoOn) {
    isPlaying_ = isPlaying;
    // The caller may make a frame from within `mayGoOn`, perhaps just after the run has passed an edit.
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
    // A run that was cut short may be partway through an instant.
    if (!isPlaying && time == timeline_.time() && !timeline_.advanceTo(time, onEvent, keepGoing))
        return false;
    const bool everySample = (recording_.plotSeconds > 0 || !paths_.empty() || keepsFrameStart() ||
                              recording_.centreFrame || recording_.feelsWalls) &&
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
           simulation.count(EventKind::Edge) + simulation.count(EventKind::Taut);
}

std::vector<LogEntry> Track::presentEvents() const {
    const double now = timeline_.time();
    if (now == timeline_.sceneSince())
        return {};
    return {
        std::ranges::partition_point(log_, [now](const LogEntry& entry) { return entry.place.time < now; }),
        log_.end()};
}

/// Splits the present instant's events at `stop`. Both parts are empty unless `stop` is at the present time.
Track::Instant Track::instantAt(std::optional<EventPlace> stop) const {
    if (!stop || stop->time != timeline_.time())
        return {};
    const std::vector<LogEntry> entries = presentEvents();
    const auto done = std::ranges::count_if(
        entries, [&](const LogEntry& entry) { return entry.place.number <= stop->number; });
    const std::vector<bool> toCome = hitsToCome(
        listOf(entries, [](const LogEntry& entry) { return entry.event; }), static_cast<std::size_t>(done));
    Instant instant;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (toCome[i])
            instant.toCome.push_back(entries[i].event);
        else
            instant.done.push_back(entries[i]);
    }
    return instant;
}

ModeResult Track::result(std::optional<EventPlace> stop) const {
    const double now = timeline_.time();
    ModeResult result{timeline_.scene()->settings.simulation.bounce, now, timeline_.poses()};
    for (const auto& [ball, path] : paths_) {
        const auto first = std::ranges::partition_point(
            path.points, [&](const PathPoint& point) { return point.time < now - recording_.trailSeconds; });
        result.trails.push_back({ball, {first, path.points.end()}});
        for (PathPoint& point : centre_ ? std::span(result.trails.back().points) : std::span<PathPoint>())
            point.position += centreTravelSince(point.time);
        if (const Pose* pose = findPose(result.poses, ball); pose && !isStepped())
            result.trails.back().points.push_back({now, pose->motion.position});
    }
    if (isPlaying_ && fps() > Frame::slowFps)
        return result;
    const auto isAtWall = [&](const Event& event) {
        const Pose* wall = findPose(result.poses, event.other);
        return event.kind == EventKind::Edge ||
               (event.kind == EventKind::Shape &&
                bodyTypeOf(timeline_.scene()->shapes[event.other]) == BodyType::Fixed &&
                (!wall || wall->motion.position == Vec2{}));
    };
    // Events up to the last edit have the indices of an earlier scene.
    for (auto entry = log_.rbegin(); entry != log_.rend() && entry->event.time == now &&
                                     now > timeline_.sceneSince() && result.bounces.size() < maxBounces;
         ++entry)
        if (entry->frameStart && isAtWall(entry->event) && (!stop || entry->place.number <= stop->number))
            if (const auto bounce = steppedBounceOf(entry->event, *entry->frameStart, *timeline_.scene()))
                result.bounces.push_back({entry->event, bounce});
    return result;
}

void Track::describe(Frame& frame, std::optional<EventPlace> stop) const {
    const Instant instant = instantAt(stop);
    frame.source = timeline_.chapter().source;
    frame.scene = timeline_.scene();
    frame.sceneSince = timeline_.sceneSince();
    frame.fps = fps();
    frame.time = timeline_.time();
    frame.earliest = timeline_.earliest();
    frame.latest = timeline_.latest();
    frame.beforeLastEdit = timeline_.isBeforeLastEdit();
    frame.own = result(instant.done.empty() ? std::nullopt : stop);
    frame.hits = hits() - instant.toCome.size();
    frame.sensors = timeline_.sensorCounts();
    frame.plotted = plotted_;
    frame.plottedJoints = recording_.joints;
    frame.joints = timeline_.simulation().joints();
    std::erase_if(frame.joints, [&](const JointState& joint) {
        return joint.isStuck && std::ranges::count(instant.toCome, joint.joint, &Event::joint) > 0;
    });
    frame.lostJoints = timeline_.lostJoints();
    // The frame's log has the newest entries: those before the instant, and the instant's own up to the stop.
    const auto earlierEnd = log_.end() - std::ssize(instant.done) - std::ssize(instant.toCome);
    frame.log.assign(earlierEnd - std::min<std::ptrdiff_t>(earlierEnd - log_.begin(), maxLogEntries),
                     earlierEnd);
    frame.log.insert(frame.log.end(), instant.done.begin(), instant.done.end());
    frame.log.erase(frame.log.begin(),
                    frame.log.end() - std::min<std::ptrdiff_t>(std::ssize(frame.log), maxLogEntries));
    frame.samples.assign(samples_.begin(), samples_.end());
    frame.marks.assign(marks_.begin(), marks_.end());
    for (const LogEntry& entry : instant.done)
        if (isStop(entry.event.kind) && entry.place.number == stop->number)
            frame.stop = {entry, log_.back().place.number};
    if (!instant.toCome.empty())
        takeBackIn(frame, instant.toCome);
    for (ImpactMark& mark : frame.marks)
        mark.point += centreTravelSince(mark.time);
    if (recording_.keepsRun && isForeseeable(frame.scene->shapes.size(), ballCount_))
        frame.run = std::make_shared<const Simulation>(timeline_.simulation());
    if (recording_.feelsWalls)
        frame.wallLoad = knocks_.loadAt(frame.time);
}

/// Makes the poses, the plots and the impact marks of a frame show the moment before these hits.
void Track::takeBackIn(Frame& frame, std::span<const Event> hits) const {
    const Poses afterAll = frame.own.poses;
    takeBack(hits, frame.own.poses);
    for (const Event& hit : hits)
        std::erase_if(frame.marks, [&](const ImpactMark& mark) {
            return mark.time == hit.time && mark.point == hit.point;
        });
    if (frame.samples.empty())
        return;
    Sample& sample = frame.samples.back();
    changeTotals(sample.totals, *frame.scene, afterAll, frame.own.poses);
    for (const auto& [ball, place] : plottedAt_)
        if (const Pose* pose = findPose(frame.own.poses, ball); pose && place < sample.bodies.size())
            sample.bodies[place] = Body{pose->motion, massOf(frame.scene->shapes[ball])};
}

} // namespace carom
