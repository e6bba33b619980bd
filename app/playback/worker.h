#pragma once

#include "playback/track.h"

#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <mutex>

namespace carom {

/// What the window wants next. Requests that pile up are merged into one.
struct Request {
    enum class Goal { Stay, Seek, Play, NextHit, PreviousHit };

    std::shared_ptr<const Scene> start{}; ///< If set, a new run begins with this scene.
    std::optional<Scene> edited{};        ///< If set, the run goes on in this scene; see Timeline::amend().
    std::set<std::string> placed{};

    Goal goal = Goal::Stay;
    double time = 0; ///< For Seek and Play.
    bool stopAtHit = false;
    bool compare = false;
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
    bool goTo(double time, bool isPlaying);
    void syncGhosts(const Request& request);
    bool keepGoing();
    void publish(Frame::Outcome outcome);

    Publish publish_;
    std::mutex mutex_;
    std::optional<Request> pending_;
    std::atomic<bool> interrupted_ = false;

    // Only the worker's thread touches these.
    std::optional<Track> track_;
    std::vector<Track> ghosts_;
    std::shared_ptr<const Scene> ghostsScene_;
    Request serving_;
    double shownTime_ = 0; ///< Of the last frame. The track is behind it while it replays for a record.
    std::optional<double> stoppedAt_; ///< The hit that playing stopped at, until the window has paused.
    std::chrono::steady_clock::time_point lastPublished_;

    QThreadPool pool_; ///< Of one thread, so that requests are served one after another.
};

} // namespace carom
