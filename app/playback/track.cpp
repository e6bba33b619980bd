#include "playback/track.h"

#include <utility>

namespace carom {
namespace {

constexpr double samplesPerSecond = 60;
constexpr std::size_t maxLogEntries = 500;
constexpr std::size_t maxMarks = 200;
constexpr std::size_t maxTrailPoints = 400;
constexpr std::size_t maxTrails = 300; ///< With more balls, only the selected one has a trail.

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

double radiusIn(const Scene& scene, Index ball) {
    return std::get<Ball>(scene.shapes[ball].geometry).radius;
}

} // namespace

Track::Track(std::shared_ptr<const Scene> scene, double startTime, std::size_t memory)
    : timeline_(std::move(scene), startTime, memory) {
    takeSample();
}

void Track::record(const Recording& recording) {
    if (recording == recording_)
        return;
    needsReplay_ = recording.trails || recording.plots;
    recording_ = recording;
    followed_ = nullptr;
    follow(*timeline_.scene());
}

void Track::amend(Scene edited, const std::set<std::string>& placed) {
    timeline_.amend(std::move(edited), placed);
    std::erase_if(trails_, [&](const auto& trail) { return placed.contains(trail.second.first); });
    followed_ = nullptr;
    takeSample();
}

/// Finds the watched ball and the trails' balls again, in a scene whose indices may differ.
void Track::follow(const Scene& scene) {
    if (std::exchange(followed_, &scene) == &scene)
        return;
    std::map<std::string, std::deque<TrailPoint>> points;
    for (auto& [index, trail] : std::exchange(trails_, {}))
        points.insert(std::move(trail));
    ballCount_ = static_cast<std::size_t>(std::count_if(scene.shapes.begin(), scene.shapes.end(), moves));
    watched_.reset();
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (!moves(shape))
            continue;
        if (shape.id == recording_.watched)
            watched_ = index;
        if (recording_.trails && (ballCount_ <= maxTrails || watched_ == index))
            trails_[index] = {shape.id, std::move(points[shape.id])};
    }
}

void Track::addToTrail(Index ball, const TrailPoint& point) {
    if (const auto trail = trails_.find(ball); trail != trails_.end()) {
        trail->second.second.push_back(point);
        keepLast(trail->second.second, maxTrailPoints);
    }
}

void Track::note(const Event& event, const Scene& scene) {
    follow(scene);
    log_.push_back(
        {event, scene.shapes[event.ball].id, hasOtherShape(event.kind) ? scene.shapes[event.other].id : ""});
    keepLast(log_, maxLogEntries);

    addToTrail(event.ball, {event.time, event.position});
    if (event.kind == EventKind::Wrap || event.kind == EventKind::Respawn)
        addToTrail(event.ball, {event.time, event.position, true});
    if (!isHit(event.kind))
        return;
    const Vec2 point = event.position - event.normal * radiusIn(scene, event.ball);
    marks_.push_back({event.time, point, event.normal});
    keepLast(marks_, maxMarks);
    if (event.kind == EventKind::Ball)
        addToTrail(event.other, {event.time, point - event.normal * radiusIn(scene, event.other)});
}

void Track::takeSample() {
    follow(*timeline_.scene());
    const double time = timeline_.time();
    Sample sample{time, recording_.plots ? timeline_.simulation().totals() : Totals{}, std::nullopt};
    if (!trails_.empty() || (watched_ && recording_.plots))
        for (const auto& [shape, motion] : timeline_.motions()) {
            addToTrail(shape, {time, motion.position});
            if (shape == watched_)
                sample.watched = motion;
        }
    // Slow motion would otherwise pile up samples without bound.
    if (samples_.size() > 1 && time - samples_[samples_.size() - 2].time < 1 / samplesPerSecond)
        samples_.pop_back();
    if (recording_.plots)
        samples_.push_back(sample);
}

void Track::forgetFrom(double time) {
    const bool leavesGap = time > timeline_.time();
    std::erase_if(log_, [&](const LogEntry& entry) { return leavesGap || entry.event.time > time; });
    std::erase_if(samples_,
                  [&](const Sample& sample) { return leavesGap || needsReplay_ || sample.time >= time; });
    marks_.clear();
    for (auto& [ball, trail] : trails_)
        trail.second.clear();
}

void Track::forgetOld() {
    const double now = timeline_.time();
    dropBefore(samples_, now - Frame::plotSeconds);
    dropBefore(marks_, now - Frame::markSeconds);
    for (auto& [ball, trail] : trails_)
        dropBefore(trail.second, now - Frame::trailSeconds);
}

/// The seconds before `time` that can be replayed in a few hundredths of a second.
double Track::affordableReplay(double time) const {
    constexpr double work = 2e6;
    // Recording its events doubles what a stretch costs.
    const double perSecond =
        2 * timeline_.workPerSecondAt(time) + 3 * samplesPerSecond * static_cast<double>(ballCount_);
    return std::min(Frame::plotSeconds, work / (perSecond + 1));
}

bool Track::goTo(double time, bool isPlaying, const Timeline::KeepGoing& keepGoing) {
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
    const bool everySample = (recording_.plots || !trails_.empty()) && ballCount_ <= 2000;
    for (double reached = timeline_.time(); reached < time;) {
        const double nextSample =
            static_cast<double>(frameAt(reached, samplesPerSecond) + 1) / samplesPerSecond;
        reached = everySample ? std::min(time, nextSample) : time;
        const bool arrived = timeline_.advanceTo(reached, onEvent, keepGoing);
        takeSample();
        forgetOld();
        if (!arrived || (reached < time && !keepGoing()))
            return false;
    }
    return true;
}

ModeResult Track::result() const {
    ModeResult result{timeline_.scene()->settings.simulation.bounce, timeline_.motions(), {}};
    for (const auto& [ball, trail] : trails_)
        result.trails.push_back({ball, {trail.second.begin(), trail.second.end()}});
    return result;
}

void Track::describe(Frame& frame) const {
    frame.scene = timeline_.scene();
    frame.time = timeline_.time();
    frame.earliest = timeline_.earliest();
    frame.latest = timeline_.latest();
    frame.beforeLastEdit = timeline_.isBeforeLastEdit();
    frame.own = result();
    for (const EventKind kind : {EventKind::Ball, EventKind::Shape, EventKind::Edge})
        frame.hits += timeline_.simulation().count(kind);
    frame.log.assign(log_.begin(), log_.end());
    frame.samples.assign(samples_.begin(), samples_.end());
    frame.marks.assign(marks_.begin(), marks_.end());
}

} // namespace carom
