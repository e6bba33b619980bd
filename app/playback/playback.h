#pragma once

#include "document/document.h"
#include "playback/clock.h"
#include "playback/worker.h"
#include "preferences/preferences.h"

namespace carom {

/// Plays the document's scene: paces the worker, and keeps its newest frame. It only reads the document, so
/// none of its functions can set off a signal that calls it back. RunLink connects it to the document.
///
/// Times are in seconds of the run, unless they are said to be by the clock.
class Playback : public QObject {
    Q_OBJECT
public:
    /// The speeds to choose from, as multiples of real time.
    static constexpr std::array speeds{0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0};

    Playback(const Document& document, const Preferences& preferences, const Clock& clock);

    const Clock& clock() const { return clock_; }

    /// The newest frame that was taken from the worker. Null until a run has begun.
    const Frame* frame() const { return frame_.get(); }
    /// Maps indices of the frame's scene to those of the document's. The frame may be older than the
    /// document's last edit.
    const ShapeMatch& match() const { return match_; }
    /// The event to explain for the present frame and selection, if any. See eventToExplain().
    std::optional<ExplainedEvent> explainedEvent() const;

    double time() const { return frame_ ? frame_->time : 0; }
    bool isPlaying() const { return playing_; }
    /// Whether the worker has yet to answer the last request in full.
    bool isBusy() const { return begun_ && answered_ < requested_; }
    /// An index into `speeds`.
    int speedStep() const { return speedStep_; }
    /// The speed really reached, as a multiple of real time, if the scene is too heavy for the chosen speed.
    std::optional<double> laggingSpeed() const { return laggingSpeed_; }

    void setPlaying(bool playing);
    void setSpeedStep(int step);
    void setPlotsWanted(bool wanted);
    /// Pauses, and goes forward by so many frames, or back if the number is negative.
    void step(int frames);
    void seek(double time) { seek(EventPlace{time}); }
    /// Pauses, and goes to an event. With a number of 0, it goes past all the events of that instant.
    void seek(EventPlace place);
    /// Pauses, and goes to the next or previous hit, wrap, removal or respawn. If free shapes are selected,
    /// only their events count.
    void jumpToHit(bool forward);

    // Playing a game. The player's input becomes part of the run, and replaces everything after the present
    // moment.

    /// The keys that the scene's drives and motors are bound to.
    KeySet boundKeys() const;
    /// Reports that these keys went down or up. They act only while the run plays.
    void setKeysDown(KeySet keys, bool down);
    /// Moves an obstacle by an offset during the next frame, like a bat. This changes the run and not the
    /// scene, and does nothing unless the run is playing.
    void bat(Index shape, Vec2 by);
    /// Pulls a free shape toward a point, until the next call. The time of `pull` is not used. An empty one
    /// lets go.
    void pull(std::optional<Input> pull) { pull_ = std::move(pull); }

    // For RunLink.

    enum class Arrival { Outdated, Failed, Taken };
    /// Takes the frame that has arrived from the worker as frame(), unless it is outdated or reports a
    /// failure.
    Arrival takeFrame();
    /// Brings match() up to date with frame() and the document.
    void refreshMatch();
    /// Responds to RunEditor::edited(). restore() responds to RunEditor::restored(), and reset() to
    /// RunEditor::ended().
    void followEdit(const std::set<std::string>& placed);
    void restore(int revision, std::optional<double> time);
    void reset();
    /// Whether a changed value should show the present hit anew; see RunEditor::isAtHit(). That stays so
    /// while the user tries values with which the hit does not happen.
    bool isAtHit() const;
    /// See RunEditor::isPlayed().
    bool isPlayed() const {
        return frame_ && frame_->history->inputs->size() > document_.settings().input.size();
    }
    /// These respond to RunEditor::rewinding() and RunEditor::rewound(). A run that was playing starts again.
    void rememberMoment();
    void returnToMoment();

signals:
    void changed();
    void notice(const QString& text);
    /// Play has begun. It pauses again at once if no shape is free and no obstacle moves.
    void started();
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
    ShapeMatch match_; ///< See match().
    bool matchIsStale_ = true;

    bool begun_ = false;
    bool playing_ = false;
    bool holding_ = false; ///< The run's time stands still until the open gesture ends.
    bool plotsWanted_ = false;
    int speedStep_ = 6;
    double target_ = 0;           ///< The time that the run should have reached by now.
    std::size_t targetEvent_ = 0; ///< See Request::event.
    int jumps_ = 0;               ///< See Request::jumps.
    Request::Goal goal_ = Request::Goal::Stay;
    Recording recording_;
    std::optional<RememberedHit> wantedHit_; ///< See Request::hit.
    struct Moment {
        double time = 0;
        bool isPlaying = false;
        std::optional<RememberedHit> hit{};
    };
    Moment remembered_;
    std::uint64_t requested_ = 0;
    std::uint64_t answered_ = 0;
    /// Earlier requests predate a reset or an edit, so their frames are dropped.
    std::uint64_t firstValid_ = 0;

    KeySet keysDown_ = 0;
    /// The keys pressed since input was last sent. They count as down for one frame, even if they are up
    /// again.
    KeySet keysTapped_ = 0;
    std::optional<KeySet> keysSent_ = 0; ///< The keys that the run has down. Absent if that is unknown.
    /// By an obstacle's id: the offset from bat() that is yet to be sent.
    std::map<std::string, Vec2> drags_;
    std::optional<Input> pull_;
    std::optional<Input> pullSent_;
    double playedTo_ = 0;            ///< The time of the last request to play.
    std::uint64_t inputRequest_ = 0; ///< The number of the last request that had input.

    QMetaObject::Connection ticking_;
    double tickedAt_ = 0;      ///< The time of the last tick, in seconds by the clock.
    double pacedAt_ = 0;       ///< When the real speed was last measured, in seconds by the clock.
    double timeAtPace_ = 0;    ///< The run's time at `pacedAt_`.
    double lostSincePace_ = 0; ///< The seconds of the run that were dropped since `pacedAt_`.
    std::optional<double> laggingSpeed_;

    std::mutex mutex_;
    /// The newest frame, until takeFrame() takes it. `mutex_` guards it.
    std::shared_ptr<const Frame> arrived_;
    Worker worker_;
};

} // namespace carom
