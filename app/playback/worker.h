#pragma once

#include "recording/recorder.h"
#include "recording/same_hit.h"

#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <mutex>

namespace carom {

/// An edit of a run, or an undo or redo of one. `revision` is RunEditor::revision() after the change.
struct RunChange {
    int revision = 0;
    /// The scene in which the run goes on; see Timeline::amend(). If null, the run becomes as it was at
    /// `revision`.
    std::shared_ptr<const Scene> edited{};
    Timeline::Placed placed{};
    bool isOutdated = false;
    /// If `edited` is null: the time to go to, in seconds. Without one, the run goes to that revision's last
    /// edit.
    std::optional<double> time{};
};

/// What the player has done since the last request.
struct PlayerInput {
    KeySet keys = 0; ///< The keys that are down.
    /// By an obstacle's id: how far it is to have moved at the request's time.
    std::map<std::string, Vec2> drags{};
    std::optional<Input> pull{}; ///< The pull that the player has on a shape, without its time.
};

/// What the window wants from the worker next. Requests that pile up are merged into one.
struct Request {
    enum class Goal { Stay, Seek, Play, Jump };

    std::shared_ptr<const Scene> start{}; ///< If set, a new run begins with this scene.
    std::vector<RunChange> changes{};
    std::optional<PlayerInput> input{};
    Goal goal = Goal::Stay;
    double time = 0;       ///< For Seek and Play: the time to go to, in seconds.
    std::size_t event = 0; ///< For Seek: the EventPlace::number to stop at, or 0 for the end of the instant.
    /// For Seek: a hit of an earlier run to go to. `time` then serves only if this run has no such hit.
    std::optional<RememberedHit> hit{};
    /// The number of presses of Next Collision so far, less those of Previous Collision. Being a running
    /// total, it loses no press when requests are merged, and counts none twice when one is repeated.
    int jumps = 0;
    bool stopAtHit = false;
    /// The selected shapes, which are handed back in Frame::Stop::selection.
    std::vector<Index> selection{};
    /// The ids of the free shapes at whose events to stop. If empty, all events count.
    std::set<std::string> watched{};

    Recording recording{};
    std::uint64_t number = 0;
};

/// Owns a run, on a thread of its own. It looks for a new request every few milliseconds, so no scene is
/// too heavy to pause.
class Worker {
public:
    /// Receives each frame, on the worker's thread.
    using Publish = std::function<void(std::shared_ptr<const Frame>)>;

    explicit Worker(Publish publish);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void post(Request request);
    /// Waits until the requests are served, but for no more than 60 ms.
    void waitBriefly() { pool_.waitForDone(60); }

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
    std::atomic<bool> abandoned_ = false; ///< Whether the pending request starts a new run.

    // Only the worker's thread touches the members below.
    std::optional<Recorder> recorder_;
    std::map<int, std::shared_ptr<const Timeline::History>> revisions_;
    int revision_ = 0; ///< The run's present revision.
    Request serving_;
    /// The time of the last published frame, in seconds. The run is behind it while it replays to record
    /// trails or plots.
    double shownTime_ = 0;
    /// The time of the hit that play stopped at, in seconds. It is kept until the window has paused.
    std::optional<double> stoppedAt_;
    std::optional<EventPlace> stop_; ///< See Frame::stop.
    std::vector<Index> selectionAtStop_;
    int jumps_ = 0; ///< The value of Request::jumps that has been carried out so far.
    std::chrono::steady_clock::time_point publishAfter_; ///< When a run that lags is next shown.

    QThreadPool pool_; ///< Has one thread, so that requests are served one after another.
};

} // namespace carom
