#include "document/parameter_edits.h"

#include "document/commands.h"
#include "document/queries.h"
#include "editing/body_edits.h"
#include "editing/snapping.h"
#include "scene/limits.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// Whether a run changes this number of a free shape.
bool isOfMotion(Parameter parameter) {
    return parameter <= Parameter::CentreY || parameter == Parameter::Rotation ||
           (parameter >= Parameter::Vx && parameter <= Parameter::Angle);
}

/// Why the number cannot have the value, in the user's axes. Empty if it can.
QString complaintAbout(const Assignment& assignment, const Axes& axes) {
    const auto [low, high] = rangeOf(assignment.parameter);
    if (!assignment.value || (*assignment.value >= low && *assignment.value <= high))
        return {};
    const QString name = displayName(assignment.parameter);
    const Dimension dimension = dimensionOf(assignment.parameter);
    if (low >= 0 && low < 1e-9 && high > 1 && *assignment.value < low)
        return (low == 0 ? Ui::tr("“%1” cannot be negative.") : Ui::tr("“%1” must be more than zero."))
            .arg(name);
    const bool isReversed = axes.shown(low, dimension) > axes.shown(high, dimension);
    return Ui::tr("“%1” must be from %2 to %3.")
        .arg(name, amountText(isReversed ? high : low, dimension, axes),
             amountText(isReversed ? low : high, dimension, axes));
}

/// A value that is typed during a run also goes into the saved scene. Returns the free shapes' starting
/// poses, with the one part of their motion that `set` changes.
Poses startsAfter(const Document& document, std::span<const Index> shapes, Parameter parameter,
                  const std::function<void(Shape&)>& set) {
    Poses starts;
    for (const Index index : shapes) {
        Shape start = document.scene().shapes[index];
        if (!document.shown().isInRun() || !isFree(start))
            continue;
        // Speed and heading are saved together, since neither means much alone.
        if (parameter == Parameter::Speed || parameter == Parameter::Heading) {
            Shape now = document.shownShape(index);
            set(now);
            setVelocity(start, motionOf(now).velocity);
        } else {
            set(start);
        }
        starts.push_back({index, motionAfterEdit(document.scene().shapes[index], start), true});
    }
    return starts;
}

void assignNow(Document& document, const Owners& owners, const std::vector<Assignment>& assignments) {
    const Parameter first = assignments[0].parameter;
    const QString label = Ui::tr("Change %1").arg(displayName(first));
    const auto setEach = [&](auto& owner, auto... more) {
        for (const auto& [parameter, value] : assignments)
            setValue(owner, parameter, value, more...);
    };
    const auto setShape = [&](Shape& shape) { setEach(shape, document.settings().yUp); };
    try {
        if (!owners.shapes.empty())
            document.edit(
                label,
                replacing(document, owners.shapes, [&](Shape& shape, std::size_t) { setShape(shape); }),
                startsAfter(document, owners.shapes, first, setShape));
        else if (!owners.joints.empty())
            Commands(document).changeJoints(label, owners.joints,
                                            [&](Joint& joint, Index) { setEach(joint); });
        else
            document.edit(label, changingSettings(document, setEach));
    } catch (const Error& error) {
        emit document.refused(toQt(error.what()));
    }
}

template <class Item>
std::vector<Index> withId(const std::vector<Item>& items, const std::string& id) {
    const auto found = id.empty() ? items.end() : std::ranges::find(items, id, &Item::id);
    return found == items.end() ? std::vector<Index>()
                                : std::vector{static_cast<Index>(found - items.begin())};
}

} // namespace

std::optional<double> settableValue(const Document& document, Index shape, Parameter parameter) {
    if (!document.shown().isInRun() || document.run().isAtHit() || !document.shown().poseOf(shape))
        return valueOf(document.scene().shapes[shape], parameter);
    const std::optional<double> value = valueOf(document.shownShape(shape), parameter);
    // A box that has come to lie flat is turned by a rounding error, which should read as 0.
    const bool isTurn = parameter == Parameter::Rotation || parameter == Parameter::Angle;
    return value && isTurn ? roundedTo(*value, 1e-6) + 0.0 : value;
}

Joint filledJoint(const Document& document, Index joint) {
    return filledIn(document.settings().joints[joint], document.shown().joined()[joint],
                    document.scene().shapes);
}

void assign(Document& document, const Owners& owners, const std::vector<Assignment>& assignments) {
    if (const QString complaint = complaintAbout(assignments[0], document.axes()); !complaint.isEmpty())
        return emit document.refused(complaint);
    const bool replays = document.run().isAtHit();
    document.run().tryOut(replays, [&] {
        // The table goes on showing the value after the hit, which would look like a refusal.
        if (replays && !owners.shapes.empty() && isOfMotion(assignments[0].parameter) &&
            isFree(document.scene().shapes[owners.shapes[0]]))
            emit document.notice(Ui::tr("The run now starts with that value. This is the same hit again."));
        assignNow(document, owners, assignments);
    });
}

void pinSliders(Document& document, const Owners& owners, Parameter parameter) {
    const Scene& scene = document.scene();
    if (document.isMap())
        return emit document.refused(Ui::tr("a map cannot store sliders. Save it as a scene first."));
    const std::string word(nameOf(parameter));
    std::vector<Slider> wanted =
        !owners.shapes.empty()   ? listOf(owners.shapes,
                                          [&](Index shape) {
                                            return Slider{word, scene.shapes[shape].id};
                                        })
        : !owners.joints.empty() ? listOf(owners.joints,
                                          [&](Index joint) {
                                              return Slider{word, {}, scene.settings.joints[joint].id};
                                          })
                                 : std::vector{Slider{word}};
    std::erase_if(wanted, [&](const Slider& slider) {
        return std::ranges::any_of(scene.settings.sliders, [&](const Slider& known) {
            return known.shape == slider.shape && known.joint == slider.joint &&
                   named<Parameter>(known.parameter) == parameter;
        });
    });
    Edit edit{.settings = scene.settings};
    // A slider that has lost its number is hidden, so the user cannot remove it.
    std::erase_if(edit.settings->sliders, [&](const Slider& slider) { return !valueOf(scene, slider); });
    if (edit.settings->sliders.size() + wanted.size() > limits::sliders)
        return emit document.refused(Ui::tr("a scene has at most %1 sliders.").arg(limits::sliders));
    for (Slider& slider : wanted) {
        const std::optional<double> value = valueOf(scene, slider);
        if (!value)
            return emit document.refused(Ui::tr("“%1” needs a value first.").arg(labelOf(slider, scene)));
        const Interval range = usualRange(parameter, *value, scene.settings);
        slider.min = range.low;
        slider.max = range.high;
        edit.settings->sliders.push_back(slider);
    }
    document.edit(Ui::tr("Pin a Slider"), std::move(edit));
}

void slide(Document& document, const Slider& slider, double value, bool continues) {
    const Assignment assignment{*named<Parameter>(slider.parameter), value};
    if (const QString complaint = complaintAbout(assignment, document.axes()); !complaint.isEmpty())
        return emit document.refused(complaint);
    document.run().tryOut(!document.run().isPlayed(), [&] {
        const Scene& scene = document.scene();
        if (valueOf(scene, slider))
            document.merging(continues, [&] {
                assignNow(document,
                          {withId(scene.shapes, slider.shape), withId(scene.settings.joints, slider.joint)},
                          {assignment});
            });
    });
}

Interval shownRangeOf(const Slider& slider, const Axes& axes) {
    const Dimension dimension = dimensionOf(*named<Parameter>(slider.parameter));
    const std::array ends{axes.shown(slider.min, dimension), axes.shown(slider.max, dimension)};
    return {std::ranges::min(ends), std::ranges::max(ends)};
}

QString labelOf(const Slider& slider, const Scene& scene) {
    const std::vector<Index> shape = withId(scene.shapes, slider.shape);
    const QString owner = shape.empty() ? toQt(printable(slider.joint)) : labelOf(scene.shapes[shape[0]]);
    const QString name = displayName(*named<Parameter>(slider.parameter));
    return owner.isEmpty() ? name : Ui::tr("%1: %2").arg(owner, name);
}

} // namespace carom
