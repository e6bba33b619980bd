#pragma once

#include "lessons/wall_knocks.h"
#include "preferences/preferences.h"
#include "recording/frame.h"

namespace carom {

/// What to record of a run besides the shapes' poses.
struct Recording {
    /// Frames a second. The exact run does not depend on it, so the run's own scene may have an older value.
    double fps = 60;
    double trailSeconds = 0; ///< Zero for no trails.
    double plotSeconds = 0;  ///< Zero for no plots.
    bool compare = false;
    /// The ids of the selected free shapes. Empty if many shapes are selected.
    std::vector<std::string> selected{};
    std::vector<std::string> joints{}; ///< The ids of the joints to plot.
    bool centreFrame = false;          ///< Trails, marks and samples are as the centre of mass sees them.
    bool keepsRun = false;             ///< See Frame::run.
    bool feelsWalls = false;           ///< See Frame::wallLoad.
    bool operator==(const Recording&) const = default;
};

/// What must be recorded for the overlays that `options` turns on. The result asks for no plots.
Recording recordingFor(const Options& options, const Scene& scene, std::span<const Index> selection);

/// The rods, strings and springs to plot: those that are selected, or else those on the selected shapes, or
/// else all. None if they are too many.
std::vector<std::string> jointsToPlot(const Scene& scene, std::span<const Index> shapes,
                                      const std::set<std::string>& joints);

/// A Timeline, with a record of the last few seconds before its present moment: events, trails, impact marks
/// and samples for plots. Times are in seconds of the run.
///
/// Where a function takes a `stop` (see Frame::Stop) at the present time, it leaves out the hits that follow
/// that event.
class Track {
public:
    Track(const Timeline::History& history, std::size_t memory);

    const Timeline& timeline() const { return timeline_; }
    double fps() const;
    void record(const Recording& recording);
    /// Goes on from now in an edited scene; see Timeline::amend().
    void amend(std::shared_ptr<const Scene> edited, const Timeline::Placed& placed, bool isOutdated,
               std::optional<EventPlace> stop);
    bool give(std::span<const RunInput> inputs) { return timeline_.give(inputs); }
    /// Takes another history of this run, and starts the record anew; see Timeline::restore().
    void restore(const Timeline::History& history, double time);
    /// Moves the run to `time`. Returns false if `mayGoOn` cut that short. After a jump, it replays the
    /// stretch before `time` in order to record it.
    bool goTo(double time, bool isPlaying, const Timeline::KeepGoing& mayGoOn);

    /// A ball's recorded path, or null if it has no trail. When modes are compared, ten seconds or more are
    /// kept.
    const BallPath* pathOf(Index ball) const;
    std::uint64_t hits() const;
    /// The events of the present instant, in order. Empty at the time of an edit, which changes the indices
    /// in them.
    std::vector<LogEntry> presentEvents() const;
    ModeResult result(std::optional<EventPlace> stop = {}) const;
    /// Fills in the parts of `frame` that do not depend on other tracks.
    void describe(Frame& frame, std::optional<EventPlace> stop) const;

private:
    struct NamedPath {
        std::string id;
        BallPath points;
    };

    /// The events of the present instant, split into those up to a stop and the hits after it.
    struct Instant {
        std::vector<LogEntry> done;
        std::vector<Event> toCome;
    };

    Instant instantAt(std::optional<EventPlace> stop) const;
    void takeBackIn(Frame& frame, std::span<const Event> hits) const;
    void forgetFrom(double time);
    void forgetOld();
    void follow(const Scene& scene);
    void note(const Event& event, const Scene& scene);
    void addToPath(Index ball, const PathPoint& point);
    void takeSample();
    void noteCentre(const Poses& poses);
    /// How far the centre of mass has moved since `time`. Zero unless the frame is that of the centre.
    Vec2 centreTravelSince(double time) const;
    bool keepsFrameStart() const;
    double nextSampleAfter(double time) const;
    double pathSeconds() const;
    double affordableReplay(double time) const;
    bool isStepped() const { return timeline_.scene()->settings.simulation.bounce != BounceMode::Exact; }

    Timeline timeline_;
    Recording recording_;
    bool needsReplay_ = false;
    bool isPlaying_ = false;
    const Scene* followed_ = nullptr;
    std::size_t ballCount_ = 0;
    std::vector<std::string> plotted_;
    std::map<Index, std::size_t> plottedAt_;       ///< Each plotted ball's place in `plotted_`.
    std::map<Index, std::size_t> jointsPlottedAt_; ///< Each plotted joint's place in Recording::joints.
    std::map<Index, NamedPath> paths_;
    /// The free shapes' poses at the last sample, if keepsFrameStart(). In the exact mode each hit since then
    /// has changed the velocities here, as if it had come at that sample.
    Poses frameStart_;
    double frameStartTime_ = 0;
    /// The latest events. All those of the last instant are kept, however many they are.
    std::deque<LogEntry> log_;
    std::deque<Sample> samples_;
    std::deque<ImpactMark> marks_;
    BallPath centres_;           ///< The path of the centre of mass.
    std::optional<Body> centre_; ///< That centre at the last sample.
    WallKnocks knocks_;
};

} // namespace carom
