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

constexpr std::size_t undoMemory = Timeline::defaultMemory / 4;
constexpr std::size_t maxRevisions = 1000;

/// Hits and exits of the selected balls, or of any if none is.
Timeline::EventFilter hitsOf(const std::vector<std::string>& selected) {
    return [&selected](const Event& event, const Scene& scene) {
        const auto isSelected = [&](Index ball) {
            return std::ranges::count(selected, scene.shapes[ball].id) > 0;
        };
        return (isHit(event.kind) || isPassage(event.kind)) &&
               (selected.empty() || isSelected(event.ball) ||
                (event.kind == EventKind::Ball && isSelected(event.other)));
    };
}

/// The steps of one drag are merged, so that a slow worker skips to the last.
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

/// An edit must be made at the moment that is shown, so only the end of the run cuts this short.
void Worker::catchUp(bool isPlaying) {
    recorder_->goTo(shownTime_, isPlaying, [this] { return !abandoned_; });
}

/// Returns false if the run can hold no more.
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
    const bool fits = recorder_->give(inputs);
    revisions_[revision_] = recorder_->history();
    return fits;
}

void Worker::change(const RunChange& change) {
    revision_ = change.revision;
    if (change.edited) {
        recorder_->amend(change.edited, change.placed, change.isOutdated);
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

/// Only the chapters that the present run lacks cost memory here.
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
    const Timeline& timeline = recorder_->timeline();
    const Timeline::KeepGoing goOn = [this] { return keepGoing(); };
    const Timeline::EventFilter hits = hitsOf(request.recording.selected);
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
    return recorder_->goTo(std::clamp(time, timeline.earliest(), limits::runSeconds),
                           request.goal == Goal::Play, goOn)
               ? outcome
               : Outcome::UnderWay;
}

bool Worker::keepGoing() {
    using namespace std::chrono_literals;
    const bool replaying = recorder_->timeline().time() < std::min(shownTime_, serving_.time);
    if (serving_.goal == Goal::Play && !replaying && std::chrono::steady_clock::now() - lastPublished_ > 40ms)
        publish(Outcome::UnderWay);
    return !interrupted_;
}

void Worker::publish(Outcome outcome) {
    auto frame = std::make_shared<Frame>(recorder_->frame());
    shownTime_ = frame->time;
    frame->outcome = outcome;
    frame->request = serving_.number;
    publish_(std::move(frame));
    lastPublished_ = std::chrono::steady_clock::now();
}

} // namespace carom
