#include "simulation/timeline.h"

#include "geometry/shapes.h"
#include "scene/limits.h"
#include "simulation/instant.h"
#include "simulation/joints/posing.h"
#include "simulation/run.h"

#include <utility>

namespace carom {
namespace {

RunInputs joined(std::span<const RunInput> first, std::span<const RunInput> second) {
    std::vector<RunInput> all;
    all.reserve(first.size() + second.size());
    all.insert(all.end(), first.begin(), first.end());
    all.insert(all.end(), second.begin(), second.end());
    return std::make_shared<const std::vector<RunInput>>(std::move(all));
}

bool isTakenBack(const Event& event, const Timeline::Chapter& next) {
    return std::count(std::ranges::lower_bound(next.takenBack, event.ball, {}, &Event::ball),
                      std::ranges::upper_bound(next.takenBack, event.ball, {}, &Event::ball), event) > 0;
}

} // namespace

std::size_t Timeline::Chapter::bytes() const {
    return opening.run_->stage().bytes() +
           (scene->shapes.size() + (source != scene ? source->shapes.size() : 0) + gone.size()) *
               sizeof(Shape) +
           takenBack.size() * sizeof(Event);
}

double Timeline::Chapter::momentOf(const Event& event) const {
    return std::max(event.time, std::nextafter(start(), infinity));
}

Timeline::History Timeline::historyOf(std::shared_ptr<const Scene> scene, double startTime) {
    Simulation opening(makeRunWithInput(*scene, startTime, Mutability::Fixed));
    RunInputs inputs = opening.run_->inputs;
    return {{std::make_shared<const Chapter>(Chapter{scene, std::move(scene), std::move(opening)})},
            std::move(inputs)};
}

Simulation Timeline::continued(const Run& earlier, const Scene& scene, const ShapeMatch& shapeNow,
                               std::span<const JointState> stuck) {
    std::unique_ptr<Run> run =
        makeRun(scene, earlier.time(), matched(earlier.scenery().stateAt(earlier.sceneryTime()), shapeNow),
                Mutability::Fixed, stuck);
    run->inputsDone = earlier.inputsDone;
    return Simulation(std::move(run));
}

Timeline::History Timeline::chapterIn(BounceMode mode, double fps) const {
    auto other = std::make_shared<Scene>(*scene());
    other->settings.simulation.bounce = mode;
    other->settings.simulation.fps = fps;
    Simulation opening = continued(*chapter().opening.run_, *other, {});
    // Later chapters' input names their own shapes.
    double end = infinity;
    for (const auto& later : history().chapters)
        end = later->start() > sceneSince() ? std::min(end, later->start()) : end;
    std::vector<RunInput> inputs = *inputs_;
    std::erase_if(inputs, [&](const RunInput& input) { return input.time >= end; });
    return {{std::make_shared<const Chapter>(Chapter{other, other, std::move(opening)})},
            std::make_shared<const std::vector<RunInput>>(std::move(inputs))};
}

Timeline::Timeline(const History& history, std::size_t memory)
    : cursor_{history.chapters[0]->opening, history.chapters[0]}, inputs_(history.inputs),
      latest_(history.chapters.back()->start()), memory_(memory), spacing_(tuning::keyframeWork) {
    for (const auto& chapter : history.chapters)
        keyframes_.push_back({chapter->opening, chapter});
}

Timeline::History Timeline::history() const {
    History history{.inputs = inputs_};
    for (std::size_t i = 0; i < keyframes_.size(); ++i)
        if (opensChapter(i))
            history.chapters.push_back(keyframes_[i].chapter);
    return history;
}

void Timeline::restore(const History& history, double time) {
    // Keyframes of the past that both histories have stay, so that the next seek is short.
    const auto [mine, theirs] = std::ranges::mismatch(*inputs_, *history.inputs);
    const double sameUntil = std::min(mine == inputs_->end() ? infinity : mine->time,
                                      theirs == history.inputs->end() ? infinity : theirs->time);
    inputs_ = history.inputs;
    const auto& chapters = history.chapters;
    std::vector<Keyframe> own = std::exchange(keyframes_, {});
    auto next = own.begin();
    for (std::size_t i = 0; i < chapters.size(); ++i) {
        const double end = i + 1 < chapters.size() ? chapters[i + 1]->start() : infinity;
        keyframes_.push_back({chapters[i]->opening, chapters[i]});
        for (; next != own.end() && next->simulation.time() < end; ++next)
            if (next->chapter == chapters[i] && next->simulation.time() > chapters[i]->start() &&
                next->simulation.time() < sameUntil)
                keyframes_.push_back(std::move(*next));
    }
    cursor_ = keyframes_[lastKeyframeAt(time)];
    latest_ = keyframes_.back().simulation.time();
}

SensorCounts Timeline::sensorCounts() const {
    return simulation().run_->journal().sensorCounts();
}

std::set<std::string> Timeline::lostJoints() const {
    const Scene& source = *chapter().source;
    std::vector<JointState> present =
        source.settings.joints.empty() ? std::vector<JointState>() : simulation().joints();
    std::erase_if(present, [](const JointState& joint) { return joint.isStuck; });
    std::set<std::string> lost;
    if (present.size() == source.settings.joints.size())
        return lost;
    const std::vector<JoinedShapes> joined = joinedShapesOf(source);
    for (std::size_t joint = 0; joint < joined.size(); ++joint)
        if (const auto [a, b] = joined[joint];
            isFree(source.shapes[a]) || isFree(source.shapes[b.value_or(a)]))
            lost.insert(source.settings.joints[joint].id);
    for (const JointState& joint : present)
        lost.erase(scene()->settings.joints[joint.joint].id);
    return lost;
}

Poses Timeline::freePoses() const {
    return simulation().run_->freePoses();
}

Poses Timeline::poses() const {
    const Run& run = *simulation().run_;
    Poses all = run.freePoses();
    const Poses others = run.scenery().posesAt(run.sceneryTime());
    const auto middle = all.insert(all.end(), others.begin(), others.end());
    std::ranges::inplace_merge(all, middle, {}, &Pose::shape);
    return all;
}

bool Timeline::opensChapter(std::size_t keyframe) const {
    assert(keyframe < keyframes_.size());
    return keyframe == 0 || keyframes_[keyframe].chapter != keyframes_[keyframe - 1].chapter;
}

std::size_t Timeline::bytes() const {
    std::size_t total = 0;
    for (std::size_t i = 0; i < keyframes_.size(); ++i) {
        const Run& run = *keyframes_[i].simulation.run_;
        total += sizeof(Keyframe) + run.bytes();
        if (opensChapter(i))
            total += keyframes_[i].chapter->bytes();
    }
    return total;
}

std::size_t Timeline::lastKeyframeAt(double time) const {
    assert(!keyframes_.empty());
    const auto after =
        std::partition_point(keyframes_.begin() + 1, keyframes_.end(),
                             [&](const Keyframe& frame) { return frame.simulation.time() <= time; });
    return static_cast<std::size_t>(after - keyframes_.begin()) - 1;
}

double Timeline::workPerSecondAt(double time) const {
    const std::size_t index = lastKeyframeAt(time);
    const Keyframe* from = &keyframes_[index];
    const Keyframe* to = &cursor_;
    if (index + 1 < keyframes_.size() && !opensChapter(index + 1))
        to = &keyframes_[index + 1];
    else if (!opensChapter(index))
        to = std::exchange(from, &keyframes_[index - 1]);
    const double seconds = to->simulation.time() - from->simulation.time();
    if (to->chapter != from->chapter || seconds <= 0)
        return 0;
    return static_cast<double>(to->simulation.run_->work() - from->simulation.run_->work()) / seconds;
}

bool Timeline::step(Keyframe& cursor, double time, const EventHandler& onEvent) const {
    const auto edit = std::partition_point(keyframes_.begin(), keyframes_.end(), [&](const Keyframe& frame) {
        return frame.chapter->start() <= cursor.chapter->start();
    });
    const bool editIsDue = edit != keyframes_.end() && edit->chapter->start() <= time;
    Simulation::EventHandler forward;
    if (onEvent)
        forward = [&](const Event& event) {
            if (!editIsDue || !isTakenBack(event, *edit->chapter))
                onEvent(event, *cursor.chapter->scene);
        };
    // A run holds the list only while it advances, or each keyframe would keep its own copy alive.
    RunInputs& inputs = cursor.simulation.run_->inputs;
    inputs = inputs_;
    const bool arrived =
        cursor.simulation.advanceTo(editIsDue ? edit->chapter->start() : time, forward, tuning::sliceWork);
    inputs.reset();
    if (!arrived)
        return false;
    if (editIsDue)
        cursor = *edit;
    return !editIsDue;
}

bool Timeline::advanceTo(double time, const EventHandler& onEvent, const KeepGoing& keepGoing) {
    for (;;) {
        const bool arrived = step(cursor_, time, onEvent);
        latest_ = std::max(latest_, this->time());
        keepKeyframe();
        if (arrived)
            return true;
        if (keepGoing && !keepGoing())
            return false;
    }
}

bool Timeline::seek(double time, const KeepGoing& keepGoing) {
    const Keyframe& nearest = keyframes_[lastKeyframeAt(time)];
    if (time < this->time() || nearest.simulation.time() > this->time())
        cursor_ = nearest;
    return advanceTo(time, {}, keepGoing);
}

void Timeline::keepKeyframe() {
    assert(!keyframes_.empty());
    const Keyframe& last = keyframes_.back();
    const Run& run = *cursor_.simulation.run_;
    // Keyframes of a large state are spaced wider, so that copying stays a small share of the work.
    const std::uint64_t spacing = std::max<std::uint64_t>(spacing_, run.bytes());
    if (cursor_.chapter == last.chapter && time() > last.simulation.time() &&
        run.work() >= last.simulation.run_->work() + spacing) {
        keyframes_.push_back(cursor_);
        fitMemory();
    }
}

void Timeline::fitMemory() {
    while (keyframes_.size() > 1 && bytes() > memory_) {
        std::vector<bool> dropped(keyframes_.size());
        std::size_t optional = 0;
        for (std::size_t i = 0; i < keyframes_.size(); ++i)
            dropped[i] = !opensChapter(i) && ++optional % 2 == 1;
        const bool mostlyEdits = optional * 2 < keyframes_.size() && keyframes_[0].chapter != cursor_.chapter;
        if (mostlyEdits) {
            keyframes_.erase(keyframes_.begin());
            continue;
        }
        if (optional == 0)
            return;
        std::vector<Keyframe> kept;
        for (std::size_t i = 0; i < keyframes_.size(); ++i)
            if (!dropped[i])
                kept.push_back(std::move(keyframes_[i]));
        keyframes_ = std::move(kept);
        spacing_ = std::min(std::max<std::uint64_t>(spacing_, cursor_.simulation.run_->bytes()) * 2,
                            Simulation::unlimited / 4);
    }
}

void Timeline::amend(std::shared_ptr<const Scene> edited, const Placed& placed, bool isOutdated,
                     std::span<const Event> toCome) {
    Run& run = *cursor_.simulation.run_;
    if (const std::size_t kept = countInputsUpTo(time()); kept < inputs_->size())
        inputs_ = joined(std::span(*inputs_).first(kept), {});
    run.inputs = inputs_;
    run.journal().reportTo(nullptr);
    run.obeyDueInputs();
    const Scene& old = *scene();
    Poses poses = freePoses();
    takeBack(toCome, poses);
    std::set<std::string> gone = cursor_.chapter->gone;
    auto remaining = poses.begin();
    for (Index shape = 0; shape < old.shapes.size(); ++shape)
        if (remaining != poses.end() && remaining->shape == shape)
            ++remaining;
        else if (isFree(old.shapes[shape]))
            gone.insert(old.shapes[shape].id);
    for (const auto& [id, motion] : placed)
        gone.erase(id);

    Scene now = *edited;
    std::erase_if(now.shapes, [&](const Shape& shape) { return isFree(shape) && gone.contains(shape.id); });
    const std::set<std::string> lost = lostJoints();
    std::erase_if(now.settings.joints, [&](const Joint& joint) {
        return lost.contains(joint.id) || gone.contains(joint.a) || gone.contains(joint.b);
    });
    const ShapeMatch match(old, now);
    poses = match(std::move(poses));
    std::map<Index, Pose> posesNow;
    for (const Poses& some : {poses, match(run.scenery().posesAt(run.sceneryTime()))})
        for (const Pose& pose : some)
            posesNow.emplace_hint(posesNow.end(), pose.shape, pose);
    for (Index shape = 0; shape < now.shapes.size() && !placed.empty(); ++shape)
        if (const auto given = placed.find(now.shapes[shape].id);
            given != placed.end() && isFree(now.shapes[shape]))
            posesNow[shape] = {shape, given->second, true};
    takePoses(now, listOf(posesNow, [](const auto& entry) { return entry.second; }));

    const auto moveOf = [&](std::optional<Index> shape) {
        const Pose* before = shape ? findPose(poses, *shape) : nullptr;
        return before ? displacementOf(before->motion.position, before->motion, posesNow[*shape].motion)
                      : Displacement{};
    };
    std::vector<JointState> stuck;
    for (JointState weld : stuckAmong(simulation().joints(), match)) {
        const Vec2 onB = moveOf(weld.b).map(weld.from);
        weld.from = moveOf(weld.a).map(weld.from);
        const bool movesAsOne =
            length(weld.from - onB) <= 1e-6 * longerSide(bounds(now.shapes[weld.a].geometry)) &&
            std::abs(moveOf(weld.a).turn - moveOf(weld.b).turn) <= 1e-6;
        if (movesAsOne && (now.shapes[weld.a].sticky || now.shapes[weld.b.value_or(weld.a)].sticky) &&
            std::ranges::count(toCome, weld.joint, &Event::joint) == 0)
            stuck.push_back(weld);
    }
    Simulation opening = continued(run, now, match, stuck);
    opening.run_->journal().continueFrom(run.journal(), match);
    for (const Event& hit : toCome)
        opening.run_->journal().takeBack(hit.kind);
    // A second edit at one instant replaces the chapter of the first.
    std::vector<Event> takenBack =
        time() == sceneSince() ? chapter().takenBack : std::vector<Event>(toCome.begin(), toCome.end());
    std::ranges::sort(takenBack, {}, &Event::ball);
    latest_ = time();
    cursor_ = {opening, std::make_shared<const Chapter>(
                            Chapter{std::move(edited), std::make_shared<const Scene>(std::move(now)), opening,
                                    std::move(gone), isOutdated, std::move(takenBack)})};
    std::erase_if(keyframes_, [&](const Keyframe& frame) { return frame.simulation.time() >= latest_; });
    keyframes_.push_back(cursor_);
    fitMemory();
}

std::size_t Timeline::countInputsUpTo(double time) const {
    const auto upTo = std::ranges::upper_bound(*inputs_, time, {}, &RunInput::time) - inputs_->begin();
    return std::max(static_cast<std::size_t>(upTo), cursor_.simulation.run_->inputsDone);
}

KeySet Timeline::keysDown() const {
    for (auto input = std::ranges::upper_bound(*inputs_, time(), {}, &RunInput::time);
         input != inputs_->begin();)
        if ((--input)->keys)
            return *input->keys;
    return 0;
}

std::optional<RunInput> Timeline::pull() const {
    for (auto input = std::ranges::upper_bound(*inputs_, time(), {}, &RunInput::time);
         input != inputs_->begin() + static_cast<std::ptrdiff_t>(chapter().opening.run_->inputsDone) &&
         input != inputs_->begin();)
        if ((--input)->isPull)
            return input->to ? std::optional(*input) : std::nullopt;
    return std::nullopt;
}

bool Timeline::give(std::span<const RunInput> given) {
    assert(!given.empty() && given[0].time >= time() && !hasLaterEdit());
    const std::size_t kept = countInputsUpTo(given[0].time);
    if (kept + given.size() > limits::inputs)
        return false;
    std::erase_if(keyframes_, [&](const Keyframe& frame) {
        return frame.simulation.time() > given[0].time || frame.simulation.run_->inputsDone > kept;
    });
    inputs_ = joined(std::span(*inputs_).first(kept), given);
    latest_ = time();
    return true;
}

std::optional<double> Timeline::nextEvent(const EventFilter& matches, double until,
                                          const KeepGoing& keepGoing) const {
    std::optional<double> found;
    Keyframe scout = cursor_;
    const EventHandler look = [&](const Event& event, const Scene& scene) {
        if (!found && matches(event, scene))
            found = scout.chapter->momentOf(event);
    };
    while (!step(scout, until, look) && !found && (!keepGoing || keepGoing())) {
    }
    return found;
}

std::optional<double> Timeline::previousEvent(const EventFilter& matches, const KeepGoing& keepGoing) const {
    std::optional<double> found;
    double until = time();
    for (std::size_t keyframe = lastKeyframeAt(until) + 1; keyframe-- > 0 && !found;) {
        Keyframe scout = keyframes_[keyframe];
        const EventHandler look = [&](const Event& event, const Scene& scene) {
            if (const double moment = scout.chapter->momentOf(event);
                moment < time() && matches(event, scene))
                found = moment;
        };
        while (!step(scout, until, look))
            if (keepGoing && !keepGoing())
                return std::nullopt;
        until = keyframes_[keyframe].simulation.time();
    }
    return found;
}

bool Timeline::History::hasEdits() const {
    return chapters.size() > 1 || chapters[0]->start() > 0;
}

std::vector<JointState> stuckAmong(std::span<const JointState> joints, const ShapeMatch& shapeNow) {
    std::vector<JointState> stuck;
    for (JointState joint : joints)
        if (joint.isStuck && shapeNow(joint.a) && (!joint.b || shapeNow(*joint.b))) {
            joint.a = *shapeNow(joint.a);
            joint.b = joint.b ? shapeNow(*joint.b) : std::nullopt;
            stuck.push_back(joint);
        }
    return stuck;
}

Scene replayOf(const Timeline::History& history) {
    if (history.hasEdits())
        throw Error("the scene was edited during this run, and a replay holds only keys and drags");
    Scene scene = *history.chapters[0]->source;
    scene.settings.input =
        listOf(*history.inputs, [&](const RunInput& input) { return inputOf(input, scene); });
    return scene;
}

} // namespace carom
