#include "simulation/timeline.h"

#include "simulation/run.h"

#include <utility>

namespace carom {

Timeline::Timeline(std::shared_ptr<const Scene> scene, double startTime, std::size_t memory)
    : cursor_{Simulation(*scene, startTime), nullptr}, latest_(startTime), memory_(memory),
      spacing_(tuning::keyframeWork) {
    cursor_.chapter = std::make_shared<Chapter>(Chapter{std::move(scene), startTime});
    keyframes_.push_back(cursor_);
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
        if (const Chapter& chapter = *keyframes_[i].chapter; opensChapter(i))
            total +=
                run.stage().bytes() + (chapter.scene->shapes.size() + chapter.gone.size()) * sizeof(Shape);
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
        return frame.chapter->start <= cursor.chapter->start;
    });
    const bool editIsDue = edit != keyframes_.end() && edit->chapter->start <= time;
    Simulation::EventHandler forward;
    if (onEvent)
        forward = [&](const Event& event) { onEvent(event, *cursor.chapter->scene); };
    if (!cursor.simulation.advanceTo(editIsDue ? edit->chapter->start : time, forward, tuning::sliceWork))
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

void Timeline::amend(Scene edited, const std::set<std::string>& placed) {
    const Scene& old = *scene();
    const Motions motions = this->motions();
    Chapter chapter{nullptr, time(), cursor_.chapter->gone};
    auto remaining = motions.begin();
    for (Index shape = 0; shape < old.shapes.size(); ++shape)
        if (remaining != motions.end() && remaining->shape == shape)
            ++remaining;
        else if (moves(old.shapes[shape]))
            chapter.gone.insert(old.shapes[shape].id);
    for (const std::string& id : placed)
        chapter.gone.erase(id);
    std::erase_if(edited.shapes,
                  [&](const Shape& shape) { return moves(shape) && chapter.gone.contains(shape.id); });

    const ShapeMatch match(old, edited);
    for (const auto& [index, motion] : match(motions))
        if (Shape& shape = edited.shapes[index]; !placed.contains(shape.id))
            shape.geometry = withMotion(shape.geometry, motion);
    Simulation next(edited, chapter.start);
    next.run_->journal().continueFrom(cursor_.simulation.run_->journal(), match);

    latest_ = chapter.start;
    chapter.scene = std::make_shared<const Scene>(std::move(edited));
    cursor_ = {std::move(next), std::make_shared<Chapter>(std::move(chapter))};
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
