#include "playback/worker.h"

#include "scene/limits.h"

#include <QtConcurrentRun>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace carom {
namespace {

using Goal = Request::Goal;
using Outcome = Frame::Outcome;

constexpr double hitSearchSeconds = 600;
constexpr std::size_t pastAllEvents = std::numeric_limits<std::size_t>::max();

constexpr std::size_t undoMemory = Timeline::defaultMemory / 4; ///< In bytes.
constexpr std::size_t maxRevisions = 1000;

/// Whether the request stops at an event of this kind between the shapes with these ids.
bool stopsAt(const Request& request, EventKind kind, const std::string& ball, const std::string& other) {
    return isStop(kind) &&
           (request.watched.empty() || request.watched.contains(ball) ||
            ((kind == EventKind::Ball || kind == EventKind::Taut) && request.watched.contains(other)));
}

Timeline::EventFilter stopsOf(const Request& request) {
    return [&request](const Event& event, const Scene& scene) {
        return stopsAt(request, event.kind, scene.shapes[event.ball].id, scene.shapes[event.other].id);
    };
}

/// Appends a change. The steps of one drag are merged, so that a slow worker skips to the last.
void append(std::vector<RunChange>& changes, RunChange later) {
    if (!changes.empty() && changes.back().edited && later.edited &&
        changes.back().revision == later.revision) {
        later.placed.merge(changes.back().placed);
        changes.pop_back();
    }
    changes.push_back(std::move(later));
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
        for (RunChange& later : std::exchange(request.changes, std::move(pending_->changes)))
            append(request.changes, std::move(later));
        if (pending_->input && !request.input)
            request.input = std::move(pending_->input);
        else if (pending_->input)
            for (const auto& [id, by] : pending_->input->drags)
                request.input->drags[id] += by;
    }
    pending_ = std::move(request);
    interrupted_ = true;
    abandoned_ = pending_->start != nullptr;
}

void Worker::serveNext() {
    std::unique_lock lock(mutex_);
    Request request = *std::exchange(pending_, std::nullopt);
    interrupted_ = abandoned_ = false;
    lock.unlock();
    try {
        serve(std::move(request));
    } catch (const std::exception& error) {
        recorder_.reset();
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
        recorder_.emplace(Timeline::historyOf(std::move(serving_.start)));
        revisions_ = {{0, recorder_->history()}};
        revision_ = 0;
        shownTime_ = 0;
        stop_.reset();
        jumps_ = 0;
    }
    if (!recorder_)
        throw Error("the run has ended");
    const bool startsFromNow = !serving_.changes.empty() || serving_.input ||
                               (serving_.goal != Goal::Seek && serving_.goal != Goal::Play);
    if (startsFromNow && recorder_->timeline().time() < shownTime_)
        catchUp(true);
    recorder_->record(serving_.recording);
    for (const RunChange& next : std::exchange(serving_.changes, {}))
        change(next);
    if (serving_.input && !obey(*serving_.input))
        return publish(Outcome::InputIsFull);
    const Outcome outcome = pursue(serving_);
    // If a newer request cut this one short, that request's frame is published instead.
    if (outcome != Outcome::UnderWay)
        publish(outcome);
}

/// Brings the run to `shownTime_`. An edit must be made at the moment that is shown, so only a request for a
/// new run cuts this short.
void Worker::catchUp(bool isPlaying) {
    recorder_->goTo(shownTime_, isPlaying, [this] { return !abandoned_; });
}

/// Adds the player's input to the run. Returns false if the run can hold no more input.
bool Worker::obey(const PlayerInput& input) {
    const Timeline& timeline = recorder_->timeline();
    const double now = timeline.time();
    const double ahead = serving_.goal == Goal::Play ? serving_.time - now : 0;
    const double seconds = ahead >= limits::shortestDrag ? ahead : 1 / serving_.recording.fps;
    std::vector<Input> inputs;
    if (input.keys != timeline.keysDown())
        inputs.push_back({now, namesOfKeys(input.keys)});
    for (const auto& [id, by] : input.drags)
        inputs.push_back({now, std::nullopt, id, by, seconds});
    // The run can be in the middle of a pull that the player made before scrubbing back.
    if (const std::optional<RunInput> pull = timeline.pull(); pull && !input.pull)
        inputs.push_back({.time = now, .pull = timeline.scene()->shapes[pull->shape].id});
    if (input.pull) {
        inputs.push_back(*input.pull);
        inputs.back().time = now;
    }
    const bool fits = recorder_->give(inputs);
    revisions_[revision_] = recorder_->history();
    return fits;
}

void Worker::change(const RunChange& change) {
    revision_ = change.revision;
    const std::optional<EventPlace> stop = std::exchange(stop_, std::nullopt);
    if (change.edited) {
        recorder_->amend(change.edited, change.placed, change.isOutdated, stop);
        if (revisions_.insert_or_assign(change.revision, recorder_->history()).second)
            forgetOldRevisions();
        return;
    }
    const auto kept = revisions_.find(change.revision);
    if (kept == revisions_.end())
        throw Error("the run as it was at that step is no longer kept");
    shownTime_ = std::max(change.time.value_or(kept->second->chapters.back()->start()),
                          kept->second->chapters.front()->start());
    recorder_->restore(*kept->second, shownTime_);
    catchUp(false);
}

/// Drops the oldest revisions once there are too many or they take too much memory. Chapters that they share
/// with the newest revision cost nothing.
void Worker::forgetOldRevisions() {
    std::unordered_set<const Timeline::Chapter*> counted;
    std::size_t bytes = 0;
    std::size_t kept = 0;
    for (auto revision = revisions_.rbegin(); revision != revisions_.rend(); ++revision, ++kept) {
        for (const auto& chapter : revision->second->chapters)
            bytes += counted.insert(chapter.get()).second && kept > 0 ? chapter->bytes() : 0;
        if ((bytes > undoMemory && kept > 1) || kept == maxRevisions) {
            revisions_.erase(revisions_.begin(), revision.base());
            return;
        }
    }
}

Outcome Worker::pursue(const Request& request) {
    if (request.goal == Goal::Jump)
        return jump(request);
    jumps_ = request.jumps;
    if (request.goal == Goal::Play)
        return play(request);
    if (request.hit) {
        stop_ = findAgain(*request.hit, *recorder_->history(), [this] { return keepGoing(); });
        selectionAtStop_ = request.selection;
        if (interrupted_ || !goTo(stop_ ? stop_->time : request.time, false))
            return Outcome::UnderWay;
        return stop_ ? Outcome::Arrived : Outcome::HitIsGone;
    }
    if (request.goal == Goal::Seek) {
        stop_ = request.event > 0 ? std::optional(EventPlace{request.time, request.event}) : std::nullopt;
        selectionAtStop_ = request.selection;
    }
    return goTo(request.goal == Goal::Seek ? request.time : recorder_->timeline().time(), false)
               ? Outcome::Arrived
               : Outcome::UnderWay;
}

Outcome Worker::jump(const Request& request) {
    const Timeline& timeline = recorder_->timeline();
    const Timeline::KeepGoing goOn = [this] { return keepGoing(); };
    // A request that was cut short may have left the run past a hit that was never shown.
    if (!goTo(shownTime_, false))
        return Outcome::UnderWay;
    while (jumps_ != request.jumps) {
        const bool forward = jumps_ < request.jumps;
        // If the user has not gone to a particular event, the instant's last event is the one that is shown.
        if (!stop_ || stop_->time != timeline.time()) {
            stop_.reset();
            stopWithinInstant(request, false, pastAllEvents);
        }
        if (!stop_ || !stopWithinInstant(request, forward, stop_->number)) {
            const double until = std::min(timeline.time() + hitSearchSeconds, limits::runSeconds);
            const auto time = forward ? timeline.nextEvent(stopsOf(request), until, goOn)
                                      : timeline.previousEvent(stopsOf(request), goOn);
            if (!time && !interrupted_) {
                jumps_ = request.jumps;
                return forward ? Outcome::NoLaterHit : Outcome::NoEarlierHit;
            }
            if (!time || !goTo(*time, false))
                return Outcome::UnderWay;
            stopWithinInstant(request, forward, forward ? 0 : pastAllEvents);
        }
        shownTime_ = timeline.time();
        jumps_ += forward ? 1 : -1;
    }
    return Outcome::Arrived;
}

Outcome Worker::play(const Request& request) {
    const Timeline& timeline = recorder_->timeline();
    const double time = std::max(request.time, timeline.time());
    if (request.stopAtHit && !stoppedAt_) {
        const Timeline::EventFilter stops = stopsOf(request);
        // While the run replays to record trails or plots, it must not stop at hits that were already shown.
        const double shown = timeline.time() < shownTime_ ? shownTime_ : -1;
        if (stop_ && stop_->time == timeline.time() && stopWithinInstant(request, true, stop_->number))
            stoppedAt_ = stop_->time;
        else
            stoppedAt_ = timeline.nextEvent(
                [&](const Event& event, const Scene& scene) {
                    return event.time > shown && stops(event, scene);
                },
                time, [this] { return keepGoing(); });
    }
    if (stop_ && stop_->time != stoppedAt_)
        stop_.reset();
    if (!goTo(stoppedAt_.value_or(time), true))
        return Outcome::UnderWay;
    if (stoppedAt_ && !stop_)
        stopWithinInstant(request, true, 0);
    return stoppedAt_ ? Outcome::StoppedAtHit : Outcome::Arrived;
}

/// Sets `stop_` to the nearest event of this instant that the request stops at, after or before the event
/// numbered `from`. Returns false, and changes nothing, if there is none.
bool Worker::stopWithinInstant(const Request& request, bool forward, std::size_t from) {
    std::vector<LogEntry> entries = recorder_->presentEvents();
    if (!forward)
        std::ranges::reverse(entries);
    const auto found = std::ranges::find_if(entries, [&](const LogEntry& entry) {
        return (forward ? entry.place.number > from : entry.place.number < from) &&
               stopsAt(request, entry.event.kind, entry.ball, entry.partner);
    });
    if (found == entries.end())
        return false;
    stop_ = found->place;
    selectionAtStop_ = request.selection;
    return true;
}

/// Moves the run to `time`, in seconds. Returns false if a newer request cut that short.
bool Worker::goTo(double time, bool isPlaying) {
    return recorder_->goTo(std::clamp(time, recorder_->timeline().earliest(), limits::runSeconds), isPlaying,
                           [this] { return keepGoing(); });
}

bool Worker::keepGoing() {
    const bool replaying = recorder_->timeline().time() < std::min(shownTime_, serving_.time);
    if (serving_.goal == Goal::Play && !replaying && std::chrono::steady_clock::now() > publishAfter_)
        publish(Outcome::UnderWay);
    return !interrupted_;
}

void Worker::publish(Outcome outcome) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    auto frame = std::make_shared<Frame>(recorder_->frame(stop_));
    if (frame->stop)
        frame->stop->selection = selectionAtStop_;
    shownTime_ = frame->time;
    frame->outcome = outcome;
    frame->request = serving_.number;
    publish_(std::move(frame));
    // A run that lags is shown at about the screen's rate, unless making frames would slow it much more.
    const auto now = std::chrono::steady_clock::now();
    publishAfter_ = now + std::clamp<decltype(now - start)>(10 * (now - start), 10ms, 40ms);
}

} // namespace carom
