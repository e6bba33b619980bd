#include "playback/worker.h"

#include "scene/limits.h"

#include <QtConcurrentRun>

#include <algorithm>
#include <utility>

namespace carom {
namespace {

using Goal = Request::Goal;
using Outcome = Frame::Outcome;

constexpr double hitSearchSeconds = 600;

double farthestApart(const Motions& motions, const Motions& reference) {
    double farthest = 0;
    auto other = reference.begin();
    for (const auto& [shape, motion] : motions) {
        while (other != reference.end() && other->shape < shape)
            ++other;
        if (other != reference.end() && other->shape == shape)
            farthest = std::max(farthest, length(motion.position - other->motion.position));
    }
    return farthest;
}

void measureErrors(Frame& frame) {
    const ModeResult* exact = &frame.own;
    for (const ModeResult& ghost : frame.ghosts)
        exact = ghost.mode == BounceMode::Exact ? &ghost : exact;
    frame.own.error = farthestApart(frame.own.motions, exact->motions);
    for (ModeResult& ghost : frame.ghosts)
        ghost.error = farthestApart(ghost.motions, exact->motions);
}

/// Hits of the watched ball, or of any if none is.
Timeline::EventFilter hitsOf(const std::string& watched) {
    return [watched](const Event& event, const Scene& scene) {
        return isHit(event.kind) &&
               (watched.empty() || scene.shapes[event.ball].id == watched ||
                (event.kind == EventKind::Ball && scene.shapes[event.other].id == watched));
    };
}

} // namespace

Worker::Worker(Publish publish) : publish_(std::move(publish)) {
    pool_.setMaxThreadCount(1);
}

Worker::~Worker() {
    post({.start = std::make_shared<const Scene>()}); // Cuts short whatever is under way.
    pool_.waitForDone();
}

void Worker::post(Request request) {
    const std::lock_guard lock(mutex_);
    if (!pending_) {
        std::ignore = QtConcurrent::run(&pool_, &Worker::serveNext, this);
    } else if (!request.start) {
        request.start = std::move(pending_->start);
        request.placed.merge(pending_->placed);
        if (!request.edited)
            request.edited = std::move(pending_->edited);
    }
    pending_ = std::move(request);
    interrupted_ = true;
}

void Worker::serveNext() {
    std::unique_lock lock(mutex_);
    Request request = *std::exchange(pending_, std::nullopt);
    interrupted_ = false;
    lock.unlock();
    try {
        serve(std::move(request));
    } catch (const std::exception& error) {
        track_.reset();
        auto frame = std::make_shared<Frame>();
        frame->request = serving_.number;
        frame->failure = error.what();
        publish_(std::move(frame));
    }
}

void Worker::serve(Request request) {
    serving_ = std::move(request);
    if (serving_.start || serving_.goal != Goal::Play)
        stoppedAt_.reset();
    if (serving_.start) {
        track_.emplace(std::move(serving_.start), 0, Timeline::defaultMemory);
        shownTime_ = 0;
    }
    if (!track_)
        throw Error("the run has ended");
    const bool startsFromNow =
        serving_.edited || (serving_.goal != Goal::Seek && serving_.goal != Goal::Play);
    if (startsFromNow && track_->timeline().time() < shownTime_)
        track_->goTo(shownTime_, true, [] { return true; });
    if (serving_.edited)
        track_->amend(*std::exchange(serving_.edited, std::nullopt), serving_.placed);
    track_->record(serving_.recording);

    const Outcome outcome = pursue(serving_);
    // If a newer request cut this one short, that request's frame is published instead.
    if (outcome != Outcome::UnderWay)
        publish(outcome);
}

Outcome Worker::pursue(const Request& request) {
    const Timeline& timeline = track_->timeline();
    const Timeline::KeepGoing goOn = [this] { return keepGoing(); };
    const Timeline::EventFilter hits = hitsOf(request.recording.watched);
    double time = request.goal == Goal::Stay ? timeline.time() : request.time;
    Outcome outcome = Outcome::Arrived;
    if (request.goal == Goal::NextHit || request.goal == Goal::PreviousHit) {
        const double until = std::min(timeline.time() + hitSearchSeconds, limits::runSeconds);
        const auto hit = request.goal == Goal::NextHit ? timeline.nextEvent(hits, until, goOn)
                                                       : timeline.previousEvent(hits, goOn);
        if (!hit)
            return interrupted_ ? Outcome::UnderWay : Outcome::NoHitFound;
        time = *hit;
    } else if (request.goal == Goal::Play) {
        time = std::max(time, timeline.time());
        if (request.stopAtHit && !stoppedAt_) {
            const double from = shownTime_;
            stoppedAt_ = timeline.nextEvent(
                [&](const Event& event, const Scene& scene) {
                    return event.time > from && hits(event, scene);
                },
                time, goOn);
        }
        if (stoppedAt_) {
            time = *stoppedAt_;
            outcome = Outcome::StoppedAtHit;
        }
    }
    return goTo(std::clamp(time, timeline.earliest(), limits::runSeconds), request.goal == Goal::Play)
               ? outcome
               : Outcome::UnderWay;
}

bool Worker::goTo(double time, bool isPlaying) {
    const Timeline::KeepGoing goOn = [this] { return keepGoing(); };
    const bool arrived = track_->goTo(time, isPlaying, goOn);
    syncGhosts(serving_);
    return std::all_of(
               ghosts_.begin(), ghosts_.end(),
               [&](Track& ghost) { return ghost.goTo(track_->timeline().time(), isPlaying, goOn); }) &&
           arrived;
}

/// The ghosts start afresh, from the run's own state, at its start and at each edit.
void Worker::syncGhosts(const Request& request) {
    const Timeline& timeline = track_->timeline();
    const std::shared_ptr<const Scene> wanted = request.compare ? timeline.scene() : nullptr;
    if (std::exchange(ghostsScene_, wanted) != wanted) {
        ghosts_.clear();
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            if (!wanted || mode == wanted->settings.simulation.bounce)
                continue;
            auto scene = std::make_shared<Scene>(*wanted);
            scene->settings.simulation.bounce = mode;
            ghosts_.emplace_back(std::move(scene), timeline.sceneSince(), Timeline::defaultMemory / 8);
        }
    }
    for (Track& ghost : ghosts_)
        ghost.record({request.recording.trails, false, request.recording.watched});
}

bool Worker::keepGoing() {
    using namespace std::chrono_literals;
    const bool replaying = track_->timeline().time() < std::min(shownTime_, serving_.time);
    if (serving_.goal == Goal::Play && !replaying && std::chrono::steady_clock::now() - lastPublished_ > 40ms)
        publish(Outcome::UnderWay);
    return !interrupted_;
}

void Worker::publish(Outcome outcome) {
    auto frame = std::make_shared<Frame>();
    track_->describe(*frame);
    shownTime_ = frame->time;
    if (ghostsScene_ == frame->scene) {
        for (const Track& ghost : ghosts_)
            frame->ghosts.push_back(ghost.result());
        measureErrors(*frame);
    }
    frame->outcome = outcome;
    frame->request = serving_.number;
    publish_(std::move(frame));
    lastPublished_ = std::chrono::steady_clock::now();
}

} // namespace carom
