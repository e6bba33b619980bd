#pragma once

#include "recording/recorder.h"

#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <mutex>

namespace carom {

/// An edit of a run, or its undoing. A revision numbers the run as one undo step leaves it; 0 is the unedited
/// run.
struct RunChange {
    int revision = 0;
    /// The run goes on in this scene; see Timeline::amend(). If null, it becomes as it was at `revision`.
    std::shared_ptr<const Scene> edited{};
    Timeline::Placed placed{};
    bool isOutdated = false;
    std::optional<double> time{}; ///< Without `edited`, where to go; if absent, to that revision's last edit.
};

/// What the player has done since the last request.
struct PlayerInput {
    KeySet keys = 0;                     ///< Those that are down.
    std::map<std::string, Vec2> drags{}; ///< By id: how far the obstacle is to move by the request's time.
};

/// What the window wants next. Requests that pile up are merged into one.
struct Request {
    enum class Goal { Stay, Seek, Play, Jump };

    std::shared_ptr<const Scene> start{}; ///< If set, a new run begins with this scene.
    std::vector<RunChange> changes{};
    std::optional<PlayerInput> input{};
    Goal goal = Goal::Stay;
    double time = 0;       ///< For Seek and Play.
    std::size_t event = 0; ///< For Seek: the EventPlace::number to stop at, or 0 for the end of the instant.
    /// All the presses of Next Collision so far, less those of Previous. So none is lost if requests are
    /// merged, and none counts twice if one is repeated.
    int jumps = 0;
    bool stopAtHit = false;
    std::vector<Index> selection{};  ///< For Jump and `stopAtHit`.
    std::set<std::string> watched{}; ///< The ids of the balls whose events count. If empty, all do.

    Recording recording{};
    std::uint64_t number = 0;
};

/// Owns a run, on a thread of its own. It looks for a new request every few milliseconds, so no scene is
/// too heavy to pause.
class Worker {
public:
    /// Called on the worker's thread.
    using Publish = std::function<void(std::shared_ptr<const Frame>)>;

    explicit Worker(Publish publish);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void post(Request request);

private:
    void serveNext();
    void serve(Request request);
    Frame::Outcome pursue(const Request& request);
    Frame::Outcome jump(const Request& request);
    Frame::Outcome play(const Request& request);
    bool stopWithinInstant(const Request& request, bool forward, std::size_t from);
    bool goTo(double time, bool isPlaying);
    void change(const RunChange& change);
    bool obey(const PlayerInput& input);
    void catchUp(bool isPlaying);
    void forgetOldRevisions();
    bool keepGoing();
    void publish(Frame::Outcome outcome);

    Publish publish_;
    std::mutex mutex_;
    std::optional<Request> pending_;
    std::atomic<bool> interrupted_ = false;
    std::atomic<bool> abandoned_ = false; ///< The pending request starts a new run.

    // Only the worker's thread touches these.
    std::optional<Recorder> recorder_;
    std::map<int, std::shared_ptr<const Timeline::History>> revisions_;
    int revision_ = 0; ///< The present one.
    Request serving_;
    double shownTime_ = 0; ///< Of the last frame. The track is behind it while it replays for a record.
    std::optional<double> stoppedAt_; ///< The hit that playing stopped at, until the window has paused.
    std::optional<EventPlace> stop_;  ///< See Frame::stop.
    std::vector<Index> selectionAtStop_;
    int jumps_ = 0; ///< Request::jumps, as far as they are done.
    std::chrono::steady_clock::time_point lastPublished_;

    QThreadPool pool_; ///< Of one thread, so that requests are served one after another.
};

} // namespace carom
