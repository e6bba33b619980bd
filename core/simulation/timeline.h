#pragma once

#include "simulation/journal.h"
#include "simulation/scenery/input.h"

#include <set>

namespace carom {

/// A run that can be wound back and edited on the way. Going back restores a keyframe and runs on from
/// it, so every visit to a moment gives the same bits.
///
/// Keyframes are spaced by work done. When they outgrow the memory budget every second one goes; when
/// edits alone outgrow it, the oldest history goes.
class Timeline {
public:
    static constexpr std::size_t defaultMemory = std::size_t{256} << 20U;

    /// Called with an event, and with the scene to which the event's indices refer.
    using EventHandler = std::function<void(const Event&, const Scene&)>;
    using EventFilter = std::function<bool(const Event&, const Scene&)>;
    /// Called after every few milliseconds of work. If it returns false, the operation gives up.
    using KeepGoing = std::function<bool()>;

    /// The time from one edit to the next. It never changes, so threads can share it.
    struct Chapter {
        std::shared_ptr<const Scene> source; ///< The scene as the user had it.
        /// `source` with its balls as they were at the chapter's start, and without those that were gone.
        std::shared_ptr<const Scene> scene;
        Simulation opening;           ///< The run at the chapter's start.
        std::set<std::string> gone{}; ///< The ids of the balls that were gone by then.
        /// Whether `source` lacks edits that the user made in a part of the run that is forgotten.
        bool isOutdated = false;
        /// The hits of the chapter before that this one starts without, sorted by ball. See amend().
        std::vector<Event> takenBack{};

        double start() const { return opening.time(); }
        /// The first time at which an event of this chapter counts as having happened. At the chapter's very
        /// start none has, so for an event of that instant this is the next double.
        double momentOf(const Event& event) const;
        std::size_t bytes() const;
    };
    /// All that it takes to play a run again, with its edits and its player's input.
    struct History {
        std::vector<std::shared_ptr<const Chapter>> chapters{}; ///< Oldest first. A run has at least one.
        RunInputs inputs{};

        bool hasEdits() const;
    };
    /// By id, the motions that an edit gives to shapes.
    using Placed = std::map<std::string, Motion>;

    static History historyOf(std::shared_ptr<const Scene> scene, double startTime = 0);
    /// A history of the present chapter alone, run from the same opening in another bounce mode.
    History chapterIn(BounceMode mode, double fps) const;

    /// Starts at the beginning of the history. `memory` is the budget in bytes.
    explicit Timeline(const History& history, std::size_t memory = defaultMemory);
    explicit Timeline(std::shared_ptr<const Scene> scene, double startTime = 0,
                      std::size_t memory = defaultMemory)
        : Timeline(historyOf(std::move(scene), startTime), memory) {}

    const Simulation& simulation() const { return cursor_.simulation; }
    Poses poses() const;
    /// The part of poses() that is of free shapes.
    Poses freePoses() const;
    SensorCounts sensorCounts() const;
    /// The ids of the joints of the chapter's source that have torn, or have gone with a shape.
    std::set<std::string> lostJoints() const;
    double time() const { return cursor_.simulation.time(); }
    /// The scene in force now, with its balls as they were at sceneSince().
    const std::shared_ptr<const Scene>& scene() const { return cursor_.chapter->scene; }
    double sceneSince() const { return cursor_.chapter->start(); }
    const Chapter& chapter() const { return *cursor_.chapter; }
    History history() const;
    bool hasLaterEdit() const { return cursor_.chapter != keyframes_.back().chapter; }
    bool isBeforeLastEdit() const { return hasLaterEdit() || chapter().isOutdated; }
    /// The keys that the player has down now, counting input at this very time.
    KeySet keysDown() const;
    /// The last step of the pull that the player has on a shape now, if any. An edit ends a pull.
    std::optional<RunInput> pull() const;

    double earliest() const { return keyframes_.front().simulation.time(); }
    double latest() const { return latest_; }
    std::size_t bytes() const;
    /// The work that a simulated second took around `time`.
    double workPerSecondAt(double time) const;

    /// Runs on to `time`. Returns false if `keepGoing` gave up somewhere short of it.
    bool advanceTo(double time, const EventHandler& onEvent = {}, const KeepGoing& keepGoing = {});
    /// Goes to `time`, forward or back, without reporting events. Returns false if `keepGoing` gave up.
    bool seek(double time, const KeepGoing& keepGoing = {});

    /// Goes on from now in an edited scene, and forgets what came later. Shapes keep their motion (see
    /// ShapeMatch), except the `placed` ones. New ones start as `edited` has them. What has stuck together
    /// stays so, unless the two are moved apart. For an edit between two hits of this instant, `toCome` has
    /// the later ones. The run is then as if they had not happened. The new chapter has its own copy of the
    /// scene, so even an edit in a paused run copies the whole scene.
    void amend(std::shared_ptr<const Scene> edited, const Placed& placed, bool isOutdated = false,
               std::span<const Event> toCome = {});
    /// Adds a player's inputs of one time, which is not before now, and forgets what came later. There must
    /// be no later edit. Returns false, and changes nothing, if the run would have more than limits::inputs.
    bool give(std::span<const RunInput> given);
    /// Takes another history of this run in place of its own, and goes to the last keyframe up to `time`.
    void restore(const History& history, double time);

    /// Chapter::momentOf() the first matching event that has yet to happen, looking no farther than `until`.
    std::optional<double> nextEvent(const EventFilter& matches, double until,
                                    const KeepGoing& keepGoing = {}) const;
    /// Chapter::momentOf() the last matching event before this instant.
    std::optional<double> previousEvent(const EventFilter& matches, const KeepGoing& keepGoing = {}) const;

private:
    struct Keyframe {
        Simulation simulation;
        std::shared_ptr<const Chapter> chapter;
    };

    /// A run of `scene` that goes on from where `earlier` has its obstacles and its input.
    static Simulation continued(const Run& earlier, const Scene& scene, const ShapeMatch& shapeNow,
                                std::span<const JointState> stuck = {});
    /// How many inputs there are up to `time`. Those that the present has obeyed always count.
    std::size_t countInputsUpTo(double time) const;
    /// Runs `cursor` toward `time` for one slice of work, and into the next chapter if an edit is due.
    /// Returns true once it is there.
    bool step(Keyframe& cursor, double time, const EventHandler& onEvent) const;
    std::size_t lastKeyframeAt(double time) const;
    bool opensChapter(std::size_t keyframe) const;
    void keepKeyframe();
    void fitMemory();

    std::vector<Keyframe> keyframes_; ///< By time.
    Keyframe cursor_;
    RunInputs inputs_;
    double latest_;
    std::size_t memory_;    ///< The budget, in bytes.
    std::uint64_t spacing_; ///< The least work between two keyframes.
};

/// The welds among `joints` that sticking has made, renumbered for an edited scene that may lack their
/// shapes.
std::vector<JointState> stuckAmong(std::span<const JointState> joints, const ShapeMatch& shapeNow);

/// The run's scene with its input, which then plays the same game by itself. Throws an Error for a run that
/// was edited on the way, since a scene cannot hold that.
Scene replayOf(const Timeline::History& history);

} // namespace carom
