#include "geometry/shapes.h"
#include "simulation/run.h"
#include "simulation/timeline.h"

#include <utility>

namespace carom {

std::size_t Timeline::Chapter::bytes() const {
    return opening.run_->stage().bytes() +
           (scene->shapes.size() + (source != scene ? source->shapes.size() : 0) + gone.size()) *
               sizeof(Shape);
}

Timeline::History Timeline::historyOf(std::shared_ptr<const Scene> scene, double startTime) {
    Simulation opening(*scene, startTime);
    return {std::make_shared<const Chapter>(Chapter{scene, std::move(scene), std::move(opening)})};
}

Timeline::Timeline(const History& history, std::size_t memory)
    : cursor_{history[0]->opening, history[0]}, latest_(history.back()->start()), memory_(memory),
      spacing_(tuning::keyframeWork) {
    for (const auto& chapter : history)
        keyframes_.push_back({chapter->opening, chapter});
}

Timeline::History Timeline::history() const {
    History history;
    for (std::size_t i = 0; i < keyframes_.size(); ++i)
        if (opensChapter(i))
            history.push_back(keyframes_[i].chapter);
    return history;
}

void Timeline::restore(const History& history, double time) {
    // Keyframes of the chapters that both histories have stay, so that the next seek is short.
    std::vector<Keyframe> own = std::exchange(keyframes_, {});
    auto next = own.begin();
    for (std::size_t i = 0; i < history.size(); ++i) {
        const double end = i + 1 < history.size() ? history[i + 1]->start() : infinity;
        keyframes_.push_back({history[i]->opening, history[i]});
        for (; next != own.end() && next->simulation.time() < end; ++next)
            if (next->chapter == history[i] && next->simulation.time() > history[i]->start())
                keyframes_.push_back(std::move(*next));
    }
    cursor_ = keyframes_[lastKeyframeAt(time)];
    latest_ = keyframes_.back().simulation.time();
}

SensorCounts Timeline::sensorCounts() const {
    return simulation().run_->journal().sensorCounts();
}

Motions Timeline::motions() const {
    return simulation().run_->motions();
}

bool Timeline::opensChapter(std::size_t keyframe) const {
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
        forward = [&](const Event& event) { onEvent(event, *cursor.chapter->scene); };
    if (!cursor.simulation.advanceTo(editIsDue ? edit->chapter->start() : time, forward, tuning::sliceWork))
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

void Timeline::amend(std::shared_ptr<const Scene> edited, const Placed& placed, bool isOutdated) {
    const Scene& old = *scene();
    const Motions motions = this->motions();
    std::set<std::string> gone = cursor_.chapter->gone;
    auto remaining = motions.begin();
    for (Index shape = 0; shape < old.shapes.size(); ++shape)
        if (remaining != motions.end() && remaining->shape == shape)
            ++remaining;
        else if (isBall(old.shapes[shape].geometry))
            gone.insert(old.shapes[shape].id);
    for (const auto& [id, motion] : placed)
        gone.erase(id);

    Scene now = *edited;
    std::erase_if(now.shapes,
                  [&](const Shape& shape) { return isBall(shape.geometry) && gone.contains(shape.id); });
    const ShapeMatch match(old, now);
    for (const auto& [index, motion] : match(motions))
        now.shapes[index].geometry = withMotion(now.shapes[index].geometry, motion);
    for (Shape& shape : now.shapes)
        if (const auto given = placed.find(shape.id); given != placed.end() && isBall(shape.geometry))
            shape.geometry = withMotion(shape.geometry, given->second);

    Simulation opening(now, time());
    opening.run_->journal().continueFrom(cursor_.simulation.run_->journal(), match);
    latest_ = time();
    cursor_ = {opening, std::make_shared<const Chapter>(Chapter{std::move(edited),
                                                                std::make_shared<const Scene>(std::move(now)),
                                                                opening, std::move(gone), isOutdated})};
    std::erase_if(keyframes_, [&](const Keyframe& frame) { return frame.simulation.time() >= latest_; });
    keyframes_.push_back(cursor_);
    fitMemory();
}

std::optional<double> Timeline::nextEvent(const EventFilter& matches, double until,
                                          const KeepGoing& keepGoing) const {
    std::optional<double> found;
    const EventHandler look = [&](const Event& event, const Scene& scene) {
        if (!found && event.time > time() && matches(event, scene))
            found = event.time;
    };
    Keyframe scout = cursor_;
    while (!step(scout, until, look) && !found && (!keepGoing || keepGoing())) {
    }
    return found;
}

std::optional<double> Timeline::previousEvent(const EventFilter& matches, const KeepGoing& keepGoing) const {
    std::optional<double> found;
    const EventHandler look = [&](const Event& event, const Scene& scene) {
        if (event.time < time() && matches(event, scene))
            found = event.time;
    };
    double until = time();
    for (std::size_t keyframe = lastKeyframeAt(until) + 1; keyframe-- > 0 && !found;) {
        Keyframe scout = keyframes_[keyframe];
        while (!step(scout, until, look))
            if (keepGoing && !keepGoing())
                return std::nullopt;
        until = keyframes_[keyframe].simulation.time();
    }
    return found;
}

} // namespace carom
