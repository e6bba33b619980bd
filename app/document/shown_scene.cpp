#include "document/shown_scene.h"

#include "strings/strings.h"

#include <QColor>

namespace carom {
namespace {

QRgb colorOf(const std::string& text) {
    if (text.empty())
        return 0;
    QColor color(toQt(text));
    return color.isValid() ? color.rgb() : 0;
}

Look lookOf(const Shape& shape, const Layer* layer) {
    return {colorOf(shape.color), shape.visible && (!layer || layer->visible),
            shape.locked || (layer && layer->locked), shape.sensor, isBall(shape.geometry)};
}

class LayerFinder {
public:
    explicit LayerFinder(const Scene& scene) {
        for (const Layer& layer : scene.settings.layers)
            layers_.emplace(layer.name, &layer);
    }

    const Layer* of(const Shape& shape) const {
        const auto found = layers_.find(shape.layer);
        return found == layers_.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<std::string_view, const Layer*> layers_;
};

} // namespace

double usualGap(const Scene& scene) {
    const double side = longerSide(scene.settings.world.box());
    return side >= 100 ? 1 : std::pow(10.0, std::floor(std::log10(side)) - 3);
}

ShownScene::ShownScene(const Scene& scene, double gap)
    : gap_(gap), ballsCollide_(scene.settings.simulation.ballCollisions),
      contacts_(scene,
                {gap, SpatialIndexKind::Fastest, std::max<std::size_t>(200'000, 2 * scene.shapes.size())}) {
    const LayerFinder layers(scene);
    looks_.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) {
        if (const auto* ball = std::get_if<Ball>(&shape.geometry))
            balls_.push_back({static_cast<Index>(looks_.size()), *ball});
        looks_.push_back(lookOf(shape, layers.of(shape)));
    }
}

const ShownBall* ShownScene::ball(Index shape) const {
    if (!looks_[shape].ball)
        return nullptr;
    return &*std::partition_point(balls_.begin(), balls_.end(),
                                  [&](const ShownBall& ball) { return ball.shape < shape; });
}

ShownBall* ShownScene::find(Index shape) {
    return looks_[shape].ball ? &balls_[static_cast<std::size_t>(ball(shape) - balls_.data())] : nullptr;
}

Geometry ShownScene::geometry(Index shape) const {
    return looks_[shape].ball ? ball(shape)->ball : contacts_.geometry(shape);
}

Separation ShownScene::separationOf(Index a, Index b) const {
    // While balls fly, the contacts do not follow them.
    if (flying_ && (looks_[a].ball || looks_[b].ball))
        return separation(geometry(a), geometry(b));
    const Contact* listed = contacts_.listed(a, b);
    return listed ? listed->separation : contacts_.finder().measure(a, b).separation;
}

bool ShownScene::hidesAny() const {
    return std::any_of(looks_.begin(), looks_.end(), [](const Look& look) { return !look.visible; });
}

bool ShownScene::isSeen(Index shape) const {
    return looks_[shape].visible && (!looks_[shape].ball || ball(shape)->present);
}

std::vector<Index> ShownScene::stillShapesIn(const Box& area, std::size_t most) const {
    std::vector<Index> seen;
    contacts_.finder().forEachIn(area, [&](Index shape) {
        if (looks_[shape].visible && !looks_[shape].ball)
            seen.push_back(shape);
        return seen.size() < most;
    });
    if (seen.size() < looks_.size() / 64) {
        std::sort(seen.begin(), seen.end());
        return seen;
    }
    // For so many, marking and collecting is faster than sorting.
    std::vector<std::uint8_t> marked(looks_.size());
    for (const Index shape : seen)
        marked[shape] = 1;
    seen.clear();
    for (Index shape = 0; shape < marked.size(); ++shape)
        if (marked[shape] != 0)
            seen.push_back(shape);
    return seen;
}

std::vector<Index> ShownScene::seenIn(const Box& area) const {
    std::vector<Index> seen = stillShapesIn(area);
    for (const ShownBall& ball : balls_)
        if (ball.present && looks_[ball.shape].visible &&
            overlaps(area, boxAround(ball.ball.centre, ball.ball.radius)))
            seen.push_back(ball.shape);
    return seen;
}

Box ShownScene::extent() const {
    Box all = emptyBox;
    for (Index shape = 0; shape < looks_.size(); ++shape)
        if (isSeen(shape))
            all = merged(all, bounds(geometry(shape)));
    return all;
}

LiveContacts::Move ShownScene::moveOf(const ShownBall& ball) const {
    if (!ball.present || flying_)
        return {ball.shape, std::nullopt};
    // A ball at rest sinks in by a fraction of this, and is touching to any eye.
    return {ball.shape, ball.ball, inRun_ ? 0.01 * ball.ball.radius : 0, inRun_ && !ballsCollide_};
}

void ShownScene::syncBalls() {
    std::vector<LiveContacts::Move> moves;
    moves.reserve(balls_.size());
    for (const ShownBall& ball : balls_)
        moves.push_back(moveOf(ball));
    if (!moves.empty())
        contacts_.apply(moves);
}

Box ShownScene::refresh(const Scene& scene, std::span<const Index> shapes, Effort effort) {
    const LayerFinder layers(scene);
    std::vector<LiveContacts::Move> moves;
    moves.reserve(shapes.size());
    for (const Index index : shapes) {
        const Shape& shape = scene.shapes[index];
        looks_[index] = lookOf(shape, layers.of(shape));
        ShownBall* shown = find(index);
        if (shown) {
            const Ball& saved = std::get<Ball>(shape.geometry);
            shown->ball =
                inRun_ ? Ball{shown->ball.centre, saved.radius, shown->ball.velocity, saved.mass} : saved;
        }
        moves.push_back(shown ? moveOf(*shown) : LiveContacts::Move{index, shape.geometry});
    }
    return moves.empty() ? emptyBox : contacts_.apply(moves, effort);
}

void ShownScene::showRun(std::span<const BallState> states, bool flying) {
    auto state = states.begin();
    for (ShownBall& ball : balls_) {
        ball.present = state != states.end() && state->shape == ball.shape;
        if (ball.present) {
            ball.ball.centre = state->position;
            ball.ball.velocity = state++->velocity;
        }
    }
    inRun_ = true;
    if (!std::exchange(flying_, flying) || !flying)
        syncBalls();
}

void ShownScene::place(std::span<const BallState> states) {
    std::vector<LiveContacts::Move> moves;
    for (const BallState& state : states) {
        ShownBall& shown = *find(state.shape);
        shown = {state.shape, {state.position, shown.ball.radius, state.velocity, shown.ball.mass}};
        moves.push_back(moveOf(shown));
    }
    if (!moves.empty())
        contacts_.apply(moves);
}

void ShownScene::continueRun(const ShownScene& earlier,
                             const std::function<std::optional<Index>(Index)>& earlierIndex) {
    if (!earlier.inRun_)
        return;
    inRun_ = true;
    flying_ = earlier.flying_;
    for (ShownBall& ball : balls_)
        if (const std::optional<Index> index = earlierIndex(ball.shape))
            if (const ShownBall* before = earlier.ball(*index))
                ball = {ball.shape,
                        {before->ball.centre, ball.ball.radius, before->ball.velocity, ball.ball.mass},
                        before->present};
    syncBalls();
}

void ShownScene::showStart(const Scene& scene) {
    inRun_ = flying_ = false;
    for (ShownBall& ball : balls_)
        ball = {ball.shape, std::get<Ball>(scene.shapes[ball.shape].geometry)};
    syncBalls();
}

} // namespace carom
