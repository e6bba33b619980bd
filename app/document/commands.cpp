#include "document/commands.h"

#include "document/joint_queries.h"
#include "document/queries.h"
#include "editing/body_edits.h"
#include "editing/drive_edits.h"
#include "editing/joint_posing.h"
#include "editing/random_balls.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "editing/transform.h"
#include "editing/usual_joints.h"
#include "geometry/decades.h"
#include "geometry/nearest_parts.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <carom/scene_file.h>

namespace carom {
namespace {

constexpr std::array ballColors{"#0072b2", "#e6a800", "#cc79a7", "#2bb5b8",
                                "#7a68d8", "#d1495b", "#56b4e9", "#6a994e"};

Scene parsePasted(const QString& text) {
    // Bare shapes are accepted too, since people copy lines from the middle of a file.
    const QString bare = text.trimmed();
    const bool whole =
        bare.contains("\"shapes\"", Qt::CaseInsensitive) || !(bare.startsWith('{') || bare.startsWith('['));
    const QString list = bare.startsWith('[') ? bare : "[" + bare + "\n]";
    return parseScene((whole ? bare : "{\"shapes\": " + list + "}").toStdString(), "clipboard").scene;
}

} // namespace

std::string nextBallColor(const Scene& scene) {
    std::array<std::size_t, ballColors.size()> uses{};
    for (const Shape& shape : scene.shapes)
        for (std::size_t color = 0; color < uses.size() && isFree(shape); ++color)
            // A free shape without a colour has the theme's, which is the first of `ballColors`.
            uses[color] += shape.color == ballColors[color] || (shape.color.empty() && color == 0) ? 1 : 0;
    return ballColors[std::ranges::min_element(uses) - uses.begin()];
}

void Commands::selectAll() {
    document_.selection().set(shapesIn(document_.shown(), grown(document_.shown().extent(), 1)),
                              jointsIn(document_, boxAround(Vec2{}, infinity)));
}

void Commands::selectNeighbour(int step) {
    const auto count = static_cast<std::int64_t>(document_.scene().shapes.size());
    const std::vector<Index>& selection = document_.selection().shapes();
    if (count > 0)
        document_.selection().set({static_cast<Index>(
            ((selection.empty() ? (step > 0 ? -1 : 0) : std::int64_t{selection[0]}) + step + count) %
            count)});
}

void Commands::remove() {
    std::vector<Index> shapes = document_.selection().shapes();
    std::erase_if(shapes, [&](Index shape) { return document_.shown().look(shape).locked; });
    Edit edit = withJoints(document_.scene(), {.removed = shapes});
    if (const JointIds& selected = document_.selection().joints(); !selected.empty()) {
        edit.settings = edit.settings.value_or(document_.settings());
        std::erase_if(edit.settings->joints, [&](const Joint& joint) { return selected.contains(joint.id); });
    }
    document_.edit(tr("Delete"), std::move(edit));
}

QString Commands::copy() const {
    Clipping part = shownClipping(document_, document_.selection().shapes());
    Scene copied{document_.settings(), std::move(part.shapes)};
    copied.settings.joints = std::move(part.joints);
    copied.settings.input.clear();
    std::erase_if(copied.settings.layers, [&](const Layer& layer) {
        return std::none_of(copied.shapes.begin(), copied.shapes.end(),
                            [&](const Shape& shape) { return shape.layer == layer.name; });
    });
    return QString::fromStdString(formatScene(copied));
}

void Commands::paste(const QString& text, const Box& view) {
    Scene pasted = parsePasted(text);
    Box all = emptyBox;
    for (const Shape& shape : pasted.shapes)
        all = merged(all, bounds(shape.geometry));
    Clipping part{std::move(pasted.shapes), std::move(pasted.settings.joints)};
    if (!overlaps(all, view)) {
        const double step = powerOfTen(decadeOf(longerSide(view)) - 2);
        part.moveBy(roundedTo(centreOf(view) - centreOf(all), step));
    }
    Edit edit = addition(document_.scene(), std::vector{std::move(part)});
    edit.settings = edit.settings.value_or(document_.settings());
    std::vector<Layer>& layers = edit.settings->layers;
    for (const Layer& layer : pasted.settings.layers)
        if (std::none_of(layers.begin(), layers.end(),
                         [&](const Layer& own) { return own.name == layer.name; }))
            layers.push_back(layer);
    document_.edit(tr("Paste"), std::move(edit));
}

void Commands::duplicate(Vec2 offset) {
    std::vector copies{shownClipping(document_, document_.selection().shapes())};
    copies[0].moveBy(offset);
    document_.edit(tr("Duplicate"), addition(document_.scene(), std::move(copies)));
}

void Commands::repeat(int columns, int rows, Vec2 step) {
    std::vector<Index> all = document_.selection().shapes();
    JointIds joints = document_.selection().joints();
    const Clipping original = shownClipping(document_, all);
    std::vector<Clipping> copies;
    for (const Vec2 offset : gridOffsets(columns, rows, step, limits::shapes))
        copies.emplace_back(original).moveBy(offset);
    if (!document_.edit(tr("Repeat"), addition(document_.scene(), std::move(copies))))
        return;
    all.insert(all.end(), document_.selection().shapes().begin(), document_.selection().shapes().end());
    joints.insert(document_.selection().joints().begin(), document_.selection().joints().end());
    document_.selection().set(all, joints);
}

void Commands::move(const QString& label, std::span<const Index> shapes, std::span<const Vec2> offsets) {
    document_.edit(label, replacing(document_, shapes, [&](Shape& shape, std::size_t rank) {
                       moveShape(shape, offsets[rank]);
                   }));
}

void Commands::nudge(Vec2 offset, bool solid) {
    const std::vector<Index> shapes = movableSelection(document_);
    if (solid)
        offset = slide(geometriesOf(document_.shown(), shapes), surroundingsOf(document_.shown(), shapes), {},
                       offset, toleranceAround(document_, shapes));
    move(tr("Nudge"), shapes, std::vector(shapes.size(), offset));
}

/// Applies `change`, which is the transform `map` about `centre`, to the shapes. Their outlines alone would
/// not show where a joint on a round or a mirrored shape goes.
void Commands::transform(const QString& label, std::span<const Index> shapes, const Affine& map, Vec2 centre,
                         const std::function<void(Shape&)>& change) {
    Edit edit = replacing(document_, shapes, [&](Shape& shape, std::size_t) { change(shape); });
    if (!document_.settings().joints.empty() && !document_.shown().isInRun()) {
        const Affine whole = Affine::shift(-centre).then(map).then(Affine::shift(centre));
        edit.settings = document_.settings();
        edit.hasFittedJoints = true;
        edit.settings->joints = refittedJoints(
            document_.scene(),
            [&](Index shape) {
                return std::ranges::binary_search(shapes, shape) ? std::optional(whole) : std::nullopt;
            },
            document_.selection().joints());
    }
    document_.edit(label, std::move(edit));
}

void Commands::turn(double degrees) {
    const std::vector<Index> shapes = movableSelection(document_);
    const Vec2 pivot = centreOf(frameAround(geometriesOf(document_.shown(), shapes)).box);
    transform(tr("Rotate"), shapes, Affine::turn(degrees), pivot,
              [&](Shape& shape) { turnShape(shape, pivot, degrees); });
}

void Commands::flip(int axis) {
    const std::vector<Index> shapes = movableSelection(document_);
    const Vec2 centre = centreOf(boundsOf(document_.shown(), shapes));
    transform(tr("Flip"), shapes, Affine::scale(Vec2{1, 1} - onAxis(axis, 2)), centre,
              [&](Shape& shape) { mirrorShape(shape, axis, centre); });
}

void Commands::reorder(Reorder how) {
    document_.edit(tr("Reorder"), reordering(document_.scene(), document_.selection().shapes(), how));
}

std::vector<Box> Commands::boxesOf(std::span<const Index> shapes) const {
    return listOf(geometriesOf(document_.shown(), shapes), bounds);
}

void Commands::align(Alignment how) {
    const std::vector<Index> shapes = movableSelection(document_);
    const Box target = document_.selection().size() == 1
                           ? document_.settings().world.box()
                           : boundsOf(document_.shown(), document_.selection().shapes());
    move(tr("Align"), shapes, alignment(boxesOf(shapes), target, how));
}

void Commands::distribute(int axis) {
    const std::vector<Index> shapes = movableSelection(document_);
    move(tr("Distribute"), shapes, distribution(boxesOf(shapes), axis));
}

QString Commands::separate() {
    const std::vector<Index> shapes = movableSelection(document_);
    const ShownScene& shown = document_.shown();
    const Separated separated = carom::separate(
        geometriesOf(shown, shapes), surroundingsOf(shown, shapes),
        [&](std::size_t a, std::size_t b) { return shown.contacts().finder().mayPair(shapes[a], shapes[b]); },
        toleranceAround(document_, shapes));
    move(tr("Separate"), shapes, separated.offsets);
    if (std::all_of(separated.offsets.begin(), separated.offsets.end(),
                    [](Vec2 offset) { return offset == Vec2{}; }))
        return tr("The selected shapes overlap nothing.");
    return separated.complete ? QString() : tr("Some overlap is left. Separate again to go on.");
}

void Commands::toggle(bool Shape::*flag, const QString& label) {
    const std::vector<Index> shapes = document_.selection().shapes();
    const bool all = std::all_of(shapes.begin(), shapes.end(),
                                 [&](Index shape) { return document_.scene().shapes[shape].*flag; });
    document_.edit(label,
                   replacing(document_, shapes, [&](Shape& shape, std::size_t) { shape.*flag = !all; }));
}

void Commands::setBodyType(BodyType type) {
    setBodyType(type, document_.settings().simulation);
}

/// The same undo step gives the scene these settings.
void Commands::setBodyType(BodyType type, const SimulationSettings& simulation) {
    if (document_.isMap())
        return emit document_.refused(
            tr("a map cannot store how its shapes move. Save it as a scene first."));
    std::vector<Index> shapes;
    QString reason; // Why the first of the shapes that stay as they are cannot be free.
    for (const Index index : document_.selection().shapes()) {
        const Shape& shape = document_.scene().shapes[index];
        if (bodyTypeOf(shape) == type || !document_.shown().isPresent(index))
            continue;
        const std::optional<std::string> why =
            type == BodyType::Free ? whyNoBody(shape.geometry) : std::nullopt;
        if (!why)
            shapes.push_back(index);
        else if (reason.isEmpty())
            reason = labelOf(shape) + ": " + toQt(*why);
    }
    if (shapes.empty()) {
        if (!reason.isEmpty())
            emit document_.refused(reason);
        return;
    }
    if (const QString inTheWay = ballsOnlyText(simulation); type == BodyType::Free && !inTheWay.isEmpty())
        return emit document_.offered({tr("Only balls can be free with these settings: %1.").arg(inTheWay),
                                       tr("Turn Off and Make Free"), [&document = document_] {
                                           Commands(document).setBodyType(
                                               BodyType::Free,
                                               allowingBodies(document.settings().simulation));
                                       }});
    const bool dropsMass = std::ranges::any_of(shapes, [&](Index index) {
        const Shape& shape = document_.scene().shapes[index];
        return isFree(shape) && (massOf(shape).mass != RigidBody{}.mass ||
                                 motionOf(shape).velocity != Vec2{} || motionOf(shape).spin != 0);
    });
    Edit edit = replacing(document_, shapes, [&](Shape& shape, std::size_t) {
        shape = withBodyType(std::move(shape), type, document_.settings().world);
        // A lesson tells its carts apart by colour, as it does its balls.
        if (type == BodyType::Free && document_.settings().yUp && shapes.size() == 1 && shape.color.empty() &&
            !document_.shown().freeShapes().empty())
            shape.color = nextBallColor(document_.scene());
    });
    if (simulation != document_.settings().simulation) {
        edit.settings = document_.settings();
        edit.settings->simulation = simulation;
    }
    const std::array labels{tr("Make Fixed"), tr("Make Moving"), tr("Make Free")};
    if (!document_.edit(labels[static_cast<std::size_t>(type)], std::move(edit)))
        return;
    if (!reason.isEmpty())
        emit document_.notice(tr("Not every shape was made free. %1").arg(reason));
    else if (dropsMass)
        emit document_.notice(
            tr("Only a free shape has a mass, a velocity and a spin. Undo brings them back."));
}

bool Commands::letFall() {
    if (shapesThatCanFall(document_).empty())
        return false;
    document_.run().end(); // That can bring back a later scene, with other shapes.
    Edit edit = replacing(document_, shapesThatCanFall(document_), [&](Shape& shape, std::size_t) {
        shape = withBodyType(std::move(shape), BodyType::Free, document_.settings().world);
    });
    edit.settings = settingsForFalling(document_.settings());
    return document_.edit(tr("Let the Shapes Fall"), std::move(edit));
}

void Commands::turnOnGravity() {
    document_.run().end();
    document_.edit(tr("Turn On Gravity"), {.settings = settingsForFalling(document_.settings())});
}

QString Commands::addRandomBalls(int count) {
    const Scene& scene = document_.scene();
    const ShownScene& shown = document_.shown();
    // The contacts' spatial index leaves out moving shapes while the run plays, so a new index is built.
    std::vector<Box> boxes;
    boxes.reserve(scene.shapes.size());
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        boxes.push_back(shown.look(shape).sensor ? emptyBox : bounds(shown.geometry(shape)));
    const auto index = makeSpatialIndex(boxes);
    const auto isFree = [&](const Circle& place) {
        bool free = true;
        index->forEachIn(bounds(place), [&](Index other) {
            return free = nearestParts(shown.geometry(other), place).distance > 0;
        });
        return free;
    };
    const auto seed =
        static_cast<std::uint64_t>(scene.settings.simulation.seed) * 1'000'003 + scene.shapes.size();
    std::vector<Shape> balls;
    for (const Ball& ball :
         randomBalls(scene.settings.world.box(), static_cast<std::size_t>(count), seed, isFree))
        balls.push_back({"", ball, "", ballColors[balls.size() % ballColors.size()]});
    const auto added = static_cast<int>(balls.size());
    document_.edit(tr("Add Balls"), addition(scene, std::move(balls)));
    document_.selection().set({});
    return added < count ? tr("There was room for only %1 of %2 balls.").arg(added).arg(count) : QString();
}

void Commands::setUnit(Unit unit, bool converts) {
    const double factor = converts ? centimetresIn(document_.settings().unit) / centimetresIn(unit) : 1;
    if (factor != 1)
        document_.run().end(); // The run's motions are in the old unit.
    Scene wanted = document_.scene();
    if (factor != 1) {
        if (usesEmitter(document_.scene(), document_.shown()))
            wanted.settings.simulation.emitter = emitterOf(wanted.settings);
        wanted = scaled(std::move(wanted), factor);
    }
    wanted.settings.unit = unit;
    document_.edit(tr("Change Unit"), difference(document_.scene(), wanted));
}

bool Commands::join(Joint::Type type, Index a, std::optional<Index> b, Vec2 from, Vec2 to) {
    const QString label = tr("Add %1").arg(displayName(type));
    if (const QString inTheWay = ballsOnlyText(document_.settings().simulation); !inTheWay.isEmpty()) {
        emit document_.refused(tr("joints need these settings off: %1.").arg(inTheWay));
        return false;
    }
    document_.edit(label, {}); // An empty edit ends any drag.
    const auto isFreeNow = [&](std::optional<Index> shape) {
        return shape && isFree(document_.scene().shapes[*shape]);
    };
    const bool freesShape = !isFreeNow(a) && !isFreeNow(b);
    if (freesShape && !document_.change(replacing(document_, {&a, 1}, [&](Shape& shape, std::size_t) {
            shape = withBodyType(std::move(shape), BodyType::Free, document_.settings().world);
        })))
        return false;
    const std::vector<Shape>& shapes = document_.scene().shapes;
    Edit edit{.settings = document_.settings()};
    Joint& joint = edit.settings->joints.emplace_back(usualJoint(type, shapes[a], b ? &shapes[*b] : nullptr,
                                                                 drawnPoint(document_, a, from),
                                                                 drawnPoint(document_, b, to)));
    if (type == Joint::Type::Rail)
        joint.axis = from == to ? Joint().axis : drawnDirection(document_, b, from, to);
    if (hasLength(type) && document_.shown().isInRun())
        joint.length = length(to - from);
    assignIds(edit.settings->joints);
    const std::string id = joint.id;
    if (!document_.change(std::move(edit))) {
        document_.cancelGesture();
        return false;
    }
    document_.commitGesture(label);
    document_.selection().set({}, {id});
    if (freesShape)
        emit document_.notice(tr("%1 is free now, so that the joint has something to move.")
                                  .arg(labelOf(document_.scene().shapes[a])));
    return true;
}

void Commands::changeJoints(const QString& label, std::span<const Index> which,
                            const std::function<void(Joint&, Index)>& change) {
    std::vector<Joint> joints = document_.settings().joints;
    JointIds ids = document_.selection().joints();
    for (const Index joint : which) {
        const bool isSelected = ids.erase(joints[joint].id) > 0;
        change(joints[joint], joint);
        if (isSelected)
            ids.insert(joints[joint].id);
    }
    try {
        Edit edit = meetingJoints(document_.scene(), joints);
        // In a run the shapes are not where they are drawn. The run itself pulls them to their joints.
        if (document_.shown().isInRun())
            edit = changingSettings(document_, [&](Settings& settings) { settings.joints = joints; });
        for (Slider& slider : edit.settings ? std::span(edit.settings->sliders) : std::span<Slider>())
            if (const auto joint = std::ranges::find(document_.settings().joints, slider.joint, &Joint::id);
                joint != document_.settings().joints.end())
                slider.joint = joints[joint - document_.settings().joints.begin()].id;
        if (document_.edit(label, std::move(edit)))
            document_.selection().set(document_.selection().shapes(), ids);
    } catch (const Error& error) {
        emit document_.refused(toQt(error.what()));
    }
}

void Commands::keepState() {
    const ShownScene& shown = document_.shown();
    Edit moved{.hasFittedJoints = true};
    Edit gone;
    for (Index shape = 0; shape < shown.size(); ++shape) {
        if (!shown.isPresent(shape))
            gone.removed.push_back(shape);
        else if (const Pose* pose = shown.poseOf(shape))
            moved.replaced.push_back({shape, restartedShape(document_.scene().shapes[shape], *pose)});
    }
    moved.settings = document_.settings();
    moved.settings->input.clear(); // It was recorded from the old start.
    moved.settings->joints = Rig(document_, {}).scene.settings.joints;
    weldWhatHasStuck(document_.scene(), moved, shown.jointChanges().stuck);
    document_.run().showStart();
    if (document_.change(std::move(moved)))
        document_.change(std::move(gone));
    document_.commitGesture(tr("Keep This State"));
}

} // namespace carom
