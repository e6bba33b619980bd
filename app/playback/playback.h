#pragma once

#include "document/document.h"
#include "playback/clock.h"
#include "playback/worker.h"
#include "preferences/preferences.h"

namespace carom {

/// Plays the document's scene: paces the worker, and keeps its newest frame. It only reads the document, so
/// none of its functions can set off a signal that calls it back. RunLink joins the two.
class Playback : public QObject {
    Q_OBJECT
public:
    static constexpr std::array speeds{0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0};

    Playback(const Document& document, const Preferences& preferences, const Clock& clock);

    const Clock& clock() const { return clock_; }

    /// Null until a run has begun.
    const Frame* frame() const { return frame_.get(); }
    /// From the frame's scene to the document's. It may be older than the document's last edit.
    const ShapeMatch& match() const { return match_; }
    /// The event that the frame and the selection call for, if any.
    std::optional<ExplainedEvent> explainedEvent() const;

    double time() const { return frame_ ? frame_->time : 0; }
    bool isPlaying() const { return playing_; }
    /// Whether the worker has yet to answer the last request in full.
    bool isBusy() const { return begun_ && answered_ < requested_; }
    /// An index into `speeds`.
    int speedStep() const { return speedStep_; }
    /// The speed that a scene too heavy for the chosen one is really playing at.
    std::optional<double> laggingSpeed() const { return laggingSpeed_; }

    void setPlaying(bool playing);
    void setSpeedStep(int step);
    void setPlotsWanted(bool wanted);
    /// By whole frames, forward or back.
    void step(int frames);
    void seek(double time) { seek(EventPlace{time}); }
    /// With a number of 0, to the end of the instant.
    void seek(EventPlace place);
    /// To a hit, a wrap, a removal or a respawn: of the selected balls, or of any if none is selected.
    void jumpToHit(bool forward);

    // Playing a game. What the player does becomes part of the run, and takes the place of all that came
    // later.

    /// The keys that move an obstacle of the scene.
    KeySet boundKeys() const;
    /// Keys count only while the run plays.
    void setKeysDown(KeySet keys, bool down);
    /// Moves an obstacle within the next frame, in the run alone. It does nothing unless the run plays.
    void bat(Index shape, Vec2 by);

    // For RunLink.

    enum class Arrival { Outdated, Failed, Taken };
    /// Makes the frame that has arrived frame(), unless it is outdated or tells of a failure.
    Arrival takeFrame();
    /// Brings match() up to date with frame() and the document.
    void refreshMatch();
    /// These follow the signals of RunEditor.
    void followEdit(const std::set<std::string>& placed);
    void restore(int revision, std::optional<double> time);
    void reset();

signals:
    void changed();
    void notice(const QString& text);
    void frameArrived(QPrivateSignal); ///< Emitted on the worker's thread.

private:
    void post(Request::Goal goal, std::vector<RunChange> changes = {});
    void repost();
    void tick();
    void measurePace();
    std::optional<PlayerInput> takeInput(const Request& request);
    Recording recording() const;
    double speed() const { return speeds[speedStep_]; }
    double fps() const { return document_.settings().simulation.fps; }

    const Document& document_;
    const Preferences& preferences_;
    const Clock& clock_;
    std::shared_ptr<const Frame> frame_;
    ShapeMatch match_; ///< From the frame's scene to the document's.
    bool matchIsStale_ = true;

    bool begun_ = false;
    bool playing_ = false;
    bool holding_ = false; ///< Time waits for the end of a gesture.
    bool plotsWanted_ = false;
    int speedStep_ = 6;
    double target_ = 0;           ///< Where the run should be by now.
    std::size_t targetEvent_ = 0; ///< See Request::event.
    int jumps_ = 0;               ///< See Request::jumps.
    Request::Goal goal_ = Request::Goal::Stay;
    Recording recording_;
    std::uint64_t requested_ = 0;
    std::uint64_t answered_ = 0;
    std::uint64_t firstValid_ = 0; ///< Earlier requests predate a reset or an edit; their frames go.

    KeySet keysDown_ = 0;
    KeySet keysTapped_ = 0; ///< Pressed since the last frame. They count for one, even if they are up again.
    std::optional<KeySet> keysSent_ = 0; ///< Absent if the run may have others down.
    std::map<std::string, Vec2> drags_;
    double playedTo_ = 0;            ///< The time of the last request to play.
    std::uint64_t inputRequest_ = 0; ///< The last request that had input.

    QMetaObject::Connection ticking_;
    double tickedAt_ = 0; ///< By the clock, like the next.
    double pacedAt_ = 0;
    double timeAtPace_ = 0;
    double lostSincePace_ = 0;
    std::optional<double> laggingSpeed_;

    std::mutex mutex_;
    std::shared_ptr<const Frame> arrived_; ///< Only the newest frame waits for the window.
    Worker worker_;
};

} // namespace carom
