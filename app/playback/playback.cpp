#include "playback/playback.h"

#include "scene/limits.h"
#include "strings/strings.h"

namespace carom {

using Goal = Request::Goal;

Playback::Playback(const Document& document, const Preferences& preferences, const Clock& clock)
    : document_(document), preferences_(preferences), clock_(clock),
      worker_([this](std::shared_ptr<const Frame> frame) {
          const std::lock_guard lock(mutex_);
          if (!std::exchange(arrived_, std::move(frame)))
              emit frameArrived(QPrivateSignal());
      }) {
    connect(&document, &Document::gestureEnded, this, [this] { holding_ = false; });
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        matchIsStale_ = matchIsStale_ || changes.list || changes.shapes;
        // When the scene is swapped for an earlier one, the selection is only renumbered, and needs no new
        // request.
        const bool isUsers = (changes.selection && !changes.moment) || (changes.settings && !changes.list);
        if (isUsers && recording() != recording_)
            repost();
    });
    connect(&preferences, &Preferences::changed, this, &Playback::repost);
}

std::optional<ExplainedEvent> Playback::explainedEvent() const {
    return frame_ && document_.shown().isInRun()
               ? eventToExplain(*frame_, document_.scene(), document_.selection().shapes(), playing_)
               : std::nullopt;
}

Recording Playback::recording() const {
    Recording recording =
        recordingFor(preferences_.options(), document_.scene(), document_.selection().shapes());
    recording.plotSeconds = plotsWanted_ ? preferences_.options().plotSeconds : 0;
    if (plotsWanted_ && std::ranges::any_of(preferences_.options().plots, isOfJoints))
        recording.joints =
            jointsToPlot(document_.scene(), document_.selection().shapes(), document_.selection().joints());
    return recording;
}

void Playback::post(Goal goal, std::vector<RunChange> changes) {
    Request request{.changes = std::move(changes),
                    .goal = goal_ = goal,
                    .time = target_,
                    .event = targetEvent_,
                    .jumps = jumps_};
    // Play normally goes by whole frames. The exact run is also shown between frames in slow motion, and
    // while an obstacle is dragged, whose velocity would jump if two steps of the drag fell into one frame.
    if (goal == Goal::Play &&
        ((speed() >= 1 && drags_.empty()) || document_.settings().simulation.bounce != BounceMode::Exact))
        request.time = static_cast<double>(frameAt(target_, fps())) / fps();
    request.hit = goal == Goal::Seek ? wantedHit_ : std::nullopt;
    request.input = takeInput(request);
    if (!std::exchange(begun_, true))
        request.start = std::make_shared<const Scene>(document_.saved());
    request.recording = recording_ = recording();
    request.stopAtHit = preferences_.options().pauseOnHit && !recording_.selected.empty();
    if (goal == Goal::Jump || request.stopAtHit || (goal == Goal::Seek && (targetEvent_ > 0 || wantedHit_)))
        request.selection = document_.selection().shapes();
    for (const Index shape : request.selection)
        if (isFree(document_.scene().shapes[shape]))
            request.watched.insert(document_.scene().shapes[shape].id);

    request.number = ++requested_;
    worker_.post(std::move(request));
}

/// Returns the player's input for this request, if any. Input waits for a request that advances the run, and
/// until a frame has answered the last input. Otherwise a press and its release could fall on one instant.
std::optional<PlayerInput> Playback::takeInput(const Request& request) {
    const bool isPending = inputRequest_ > (frame_ ? frame_->request : 0);
    if (playing_ && (request.goal != Goal::Play || request.time <= playedTo_ || isPending))
        return std::nullopt;
    playedTo_ = playing_ ? request.time : 0;
    PlayerInput input{playing_ ? keysDown_ | keysTapped_ : 0, std::exchange(drags_, {})};
    keysTapped_ = 0;
    if (!playing_)
        input.drags.clear();
    input.pull = playing_ ? pull_ : std::nullopt;
    const bool hasSamePull = std::exchange(pullSent_, input.pull) == input.pull;
    if (std::exchange(keysSent_, input.keys) == input.keys && input.drags.empty() && hasSamePull)
        return std::nullopt;
    inputRequest_ = requested_ + 1;
    return input;
}

KeySet Playback::boundKeys() const {
    KeySet keys = 0;
    for (const Index shape : document_.shown().specialShapes())
        if (const Rare<Drive>& drive = document_.scene().shapes[shape].drive)
            keys |= keyNamed(drive->key) | keyNamed(drive->reverseKey);
    for (const Joint& joint : document_.settings().joints)
        if (joint.motor)
            keys |= keyNamed(joint.motor->key) | keyNamed(joint.motor->reverseKey);
    return keys;
}

void Playback::setKeysDown(KeySet keys, bool down) {
    keysDown_ = down ? keysDown_ | keys : keysDown_ & ~keys;
    keysTapped_ |= down ? keys : 0;
}

void Playback::bat(Index shape, Vec2 by) {
    if (playing_ && by != Vec2{})
        drags_[document_.scene().shapes[shape].id] += by;
}

/// Repeats the last request, with the present options and selection.
void Playback::repost() {
    if (begun_)
        post(isBusy() || playing_ ? goal_ : Goal::Stay);
}

void Playback::setPlaying(bool playing) {
    if (playing == playing_)
        return;
    playing_ = playing;
    laggingSpeed_.reset();
    wantedHit_.reset();
    if (playing) {
        target_ = timeAtPace_ = isBusy() && goal_ == Goal::Seek ? target_ : time();
        lostSincePace_ = 0;
        tickedAt_ = pacedAt_ = clock_.seconds();
        ticking_ = connect(&clock_, &Clock::ticked, this, &Playback::tick);
    } else {
        disconnect(ticking_);
    }
    if (playing || begun_)
        post(playing ? Goal::Play : Goal::Stay);
    emit changed();
    if (playing)
        emit started();
}

void Playback::setSpeedStep(int step) {
    speedStep_ = std::clamp(step, 0, static_cast<int>(speeds.size()) - 1);
    emit changed();
}

void Playback::setPlotsWanted(bool wanted) {
    if (std::exchange(plotsWanted_, wanted) != wanted)
        repost();
}

void Playback::tick() {
    const double now = clock_.seconds();
    const double elapsed = now - std::exchange(tickedAt_, now);
    if (holding_)
        return;
    // A run that falls behind drops the lost time, and does not speed up later.
    const double wanted = target_ + elapsed * speed();
    const double limit = isBusy() ? std::max(target_, time() + 0.15 * speed() + 1 / fps()) : infinity;
    target_ = std::min({wanted, limit, limits::runSeconds});
    lostSincePace_ += wanted - target_;
    measurePace();
    post(Goal::Play);
}

void Playback::measurePace() {
    const double seconds = tickedAt_ - pacedAt_;
    if (seconds < 0.7)
        return;
    const bool lags = lostSincePace_ > 0.1 * seconds * speed();
    laggingSpeed_ = lags ? std::optional((time() - timeAtPace_) / seconds) : std::nullopt;
    timeAtPace_ = time();
    lostSincePace_ = 0;
    pacedAt_ = tickedAt_;
    emit changed();
}

void Playback::step(int frames) {
    // Quick presses add up even if the worker is behind.
    const double from = isBusy() && goal_ == Goal::Seek ? target_ : time();
    const std::int64_t frame = frameAt(from, fps());
    const bool betweenFrames = static_cast<double>(frame) / fps() < from;
    seek(static_cast<double>(frame + frames + (frames < 0 && betweenFrames ? 1 : 0)) / fps());
}

void Playback::seek(EventPlace place) {
    setPlaying(false);
    target_ = std::clamp(place.time, 0.0, limits::runSeconds);
    targetEvent_ = place.number;
    wantedHit_.reset();
    if (begun_ || target_ > 0)
        post(Goal::Seek);
}

void Playback::jumpToHit(bool forward) {
    setPlaying(false);
    wantedHit_.reset();
    jumps_ += forward ? 1 : -1;
    post(Goal::Jump);
}

void Playback::reset() {
    disconnect(ticking_);
    laggingSpeed_.reset();
    if (std::exchange(begun_, false))
        worker_.post({.start = std::make_shared<const Scene>()}); // An empty run frees the old one's memory.
    playing_ = holding_ = false;
    target_ = playedTo_ = 0;
    keysSent_ = keysTapped_ = inputRequest_ = 0;
    jumps_ = 0;
    drags_.clear();
    pull_ = pullSent_ = std::nullopt;
    firstValid_ = requested_ + 1;
    frame_.reset();
    wantedHit_.reset();
    emit changed();
}

bool Playback::isAtHit() const {
    // A new run would lack the edits and the input that the user gave to this one.
    return wantedHit_ || (frame_ && frame_->stop && !playing_ && !frame_->history->hasEdits() && !isPlayed());
}

void Playback::rememberMoment() {
    remembered_ = {isBusy() && goal_ == Goal::Seek ? target_ : time(), playing_, wantedHit_};
    if (!wantedHit_ && isAtHit())
        remembered_.hit = {frame_->history, frame_->stop->entry};
}

void Playback::returnToMoment() {
    const Moment moment = std::exchange(remembered_, {});
    if (moment.isPlaying || moment.time == 0)
        return setPlaying(moment.isPlaying);
    target_ = moment.time;
    targetEvent_ = 0;
    wantedHit_ = moment.hit;
    post(Goal::Seek);
    // The scene's start would flash up between two steps of a slider, so a quick answer is taken at once.
    worker_.waitBriefly();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
}

void Playback::followEdit(const std::set<std::string>& placed) {
    if (!begun_)
        return;
    wantedHit_.reset();
    if (!document_.shown().isInRun()) {
        // The edit was made at the start, so the run begins anew.
        const bool wasPlaying = playing_;
        reset();
        return setPlaying(wasPlaying);
    }
    RunChange change{document_.run().revision(), std::make_shared<const Scene>(document_.scene())};
    for (const MovingShape& one : document_.shown().freeShapes())
        if (const std::string& id = document_.scene().shapes[one.pose.shape].id; placed.contains(id))
            change.placed[id] = one.pose.motion;
    change.isOutdated = document_.run().isInPast();
    keysSent_.reset(); // The edit drops the later input, and with it the release of a key that is down now.
    const bool inHand = !change.placed.empty();
    if (inHand || (frame_ && frame_->beforeLastEdit))
        firstValid_ = requested_ + 1;
    // Time stands still while a free shape is held with the mouse. It also stands still for any drag in a
    // large scene, since each edit at a new moment stores a copy of the scene.
    holding_ = holding_ || inHand || document_.scene().shapes.size() > 2000;
    post(playing_ && !holding_ ? Goal::Play : Goal::Stay, {std::move(change)});
}

void Playback::restore(int revision, std::optional<double> time) {
    setPlaying(false);
    firstValid_ = requested_ + 1;
    post(Goal::Stay, {{.revision = revision, .time = time}});
}

Playback::Arrival Playback::takeFrame() {
    std::unique_lock taking(mutex_);
    std::shared_ptr<const Frame> frame = std::exchange(arrived_, nullptr);
    taking.unlock();
    if (frame->request < firstValid_)
        return Arrival::Outdated;
    if (!frame->failure.empty()) {
        emit notice(tr("The simulation stopped: %1").arg(toQt(frame->failure)));
        return Arrival::Failed;
    }
    if (frame->outcome != Frame::Outcome::UnderWay)
        answered_ = frame->request;
    matchIsStale_ = matchIsStale_ || !frame_ || frame_->scene != frame->scene;
    for (const LogEntry& entry : frame->log)
        if (entry.event.kind == EventKind::Tear && entry.event.time > (frame_ ? frame_->time : 0))
            emit notice(tr("The joint %1 tore: a moving obstacle pulled it too far.")
                            .arg(toQt(printable(entry.joint))));
    frame_ = std::move(frame);
    if (frame_->outcome == Frame::Outcome::StoppedAtHit)
        setPlaying(false);
    if (frame_->outcome == Frame::Outcome::InputIsFull) {
        setPlaying(false);
        emit notice(tr("This run can hold no more input. Keep This State goes on from here in a new one."));
    }
    if (frame_->outcome == Frame::Outcome::HitIsGone)
        emit notice(tr("With this value, that hit does not happen."));
    if (frame_->outcome == Frame::Outcome::NoLaterHit)
        emit notice(
            document_.shown().freeShapes().empty()
                ? tr("Nothing is free to move, so nothing hits. N goes to the next pair of shapes that meet.")
                : tr("There is no hit in the next ten minutes."));
    if (frame_->outcome == Frame::Outcome::NoEarlierHit)
        emit notice(tr("There is no earlier hit."));
    const bool onlyObstaclesMove = document_.shown().freeShapes().empty() && !frame_->own.poses.empty();
    if (playing_ && countFree(frame_->own.poses) == 0 && !onlyObstaclesMove) {
        setPlaying(false);
        if (!document_.shown().freeShapes().empty())
            emit notice(tr("All free shapes are gone."));
    }
    return Arrival::Taken;
}

void Playback::refreshMatch() {
    if (std::exchange(matchIsStale_, false))
        match_ = {*frame_->scene, document_.scene()};
}

} // namespace carom
