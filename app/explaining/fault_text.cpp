#include "explaining/fault_text.h"

#include "geometry/shapes.h"
#include "strings/strings.h"

namespace carom {
namespace {

QString flawText(const Fault& fault, const Level& level) {
    switch (fault.flaw) {
    case Flaw::CrossesItself:
        return Ui::tr("%1 crosses itself.");
    case Flaw::RepeatsVertex:
        return Ui::tr("%1 repeats a vertex.");
    case Flaw::Concave:
        return Ui::tr("%1 is concave, which Box2D rejects.");
    case Flaw::TooManyVertices:
        return Ui::tr("%2 has %1 vertices, and Box2D takes eight.")
            .arg(countVertices(level.colliders[fault.shape].geometry));
    case Flaw::VerticesTooClose:
        return Ui::tr("%1 has vertices that are too close for Box2D.");
    case Flaw::TooThin:
        return Ui::tr("%1 is too thin for Box2D 3.");
    case Flaw::NoArea:
    case Flaw::None:
    case Flaw::PastGap:
    case Flaw::Outgrown:
    case Flaw::NoStart:
    case Flaw::UnsureStart:
        break;
    }
    return Ui::tr("%1 has no area.");
}

} // namespace

QString displayName(LintRule rule) {
    const std::array names{Ui::tr("Nothing is solid"),
                           Ui::tr("Step"),
                           Ui::tr("Crack"),
                           Ui::tr("Duplicate", "fault"),
                           Ui::tr("Bad polygon"),
                           Ui::tr("Rejected by the engine"),
                           Ui::tr("Missing collider"),
                           Ui::tr("Buried"),
                           Ui::tr("Unreachable"),
                           Ui::tr("Leak")};
    static_assert(std::tuple_size_v<decltype(names)> == namesOf<LintRule>.size());
    return names[static_cast<std::size_t>(rule)];
}

QString displayName(const Selector& selector) {
    const std::array forms{Ui::tr("Layer %1"),
                           Ui::tr("Class %1"),
                           Ui::tr("Name %1"),
                           Ui::tr("Property %1"),
                           Ui::tr("Tile %1"),
                           Ui::tr("Tiles' shapes on %1"),
                           Ui::tr("Objects with an area on %1")};
    return forms.at(static_cast<std::size_t>(selector.kind))
        .arg(selector.pattern == "*" && selector.kind >= Selector::Kind::Shaped
                 ? Ui::tr("any layer")
                 : toQt(printable(selector.pattern)));
}

QString displayName(const Level& level, const Site& site, const std::string& id) {
    if (!site.isInMap() || level.map->parts[site.part].traits.kind == Traits::Kind::Cell)
        return toQt(printable(id));
    const Traits& traits = level.map->parts[site.part].traits;
    const std::string_view name = traits.name.empty() ? classOf(level, site, id) : traits.name;
    return name.empty() ? Ui::tr("object %1").arg(toQt(printable(id)))
                        : Ui::tr("object %1 (%2)").arg(toQt(printable(id)), toQt(printable(name)));
}

QString sentenceOf(const Fault& fault, const Level& level, const std::vector<std::string>& ids,
                   const QString& unit) {
    const QString a = ids.empty() ? QString() : displayName(level, fault.site, ids[0]);
    const QString b = ids.size() < 2 ? QString() : displayName(level, level.siteOf(fault.other), ids[1]);
    const QString size = roundedText(fault.size, 3) + " " + unit;
    switch (fault.rule) {
    case LintRule::Step:
        return (fault.flaw == Flaw::Outgrown  ? Ui::tr("The accepted step between %2 and %3 has grown to %1.")
                : fault.flaw == Flaw::PastGap ? Ui::tr("A step of %1 past the gap between %2 and %3.")
                                              : Ui::tr("A step of %1 where %2 meets %3."))
            .arg(size, a, b);
    case LintRule::Crack:
        return (fault.flaw == Flaw::Outgrown ? Ui::tr("The accepted crack between %2 and %3 has grown to %1.")
                                             : Ui::tr("A crack of %1 between %2 and %3."))
            .arg(size, a, b);
    case LintRule::Duplicate:
        return Ui::tr("The solid %1 repeats %2.").arg(a, b);
    case LintRule::BadPolygon:
    case LintRule::Engine:
        return flawText(fault, level).arg(Ui::tr("The solid %1").arg(a));
    case LintRule::MissingCollider:
        return Ui::tr("The tile at %1 is not solid, but lies between two that are.").arg(a);
    case LintRule::Buried:
        return (level.colliders[fault.shape].verdict.isStart ? Ui::tr("The start %1 is inside the solids.")
                                                             : Ui::tr("The goal %1 is inside the solids."))
            .arg(a);
    case LintRule::Unreachable:
        return (fault.flaw == Flaw::UnsureStart
                    ? Ui::tr("The player can reach %1 from only some of the objects that may be its start.")
                : fault.flaw == Flaw::NoStart ? Ui::tr("The player has no start from which to reach %1.")
                                              : Ui::tr("The player cannot reach %1 from any start."))
            .arg(a);
    case LintRule::Leak:
        return Ui::tr("From %1 the player can leave the world.").arg(a);
    case LintRule::NoSolids:
        break;
    }
    return Ui::tr("Nothing is solid, so nothing could be checked.");
}

QString adviceOn(const Fault& fault, const Level& level) {
    if (fault.flaw == Flaw::Outgrown)
        return Ui::tr("Close it, or accept it anew if it is meant.");
    if (fault.flaw == Flaw::NoStart || fault.flaw == Flaw::UnsureStart)
        return Ui::tr("Say which objects are starts.");
    switch (fault.rule) {
    case LintRule::Step:
        return tileToBlame(level, fault).empty() ? Ui::tr("Make the two flush.")
                                                 : Ui::tr("Make the tile's shape flush with its neighbours.");
    case LintRule::Crack:
        return tileToBlame(level, fault).empty() ? Ui::tr("Close the gap.")
                                                 : Ui::tr("Make the tile's shape reach its neighbours.");
    case LintRule::Duplicate:
        return Ui::tr("Delete one of the two.");
    case LintRule::BadPolygon:
        return fault.flaw == Flaw::NoArea ? Ui::tr("Delete it, or give it a size.")
                                          : Ui::tr("Move or remove that vertex.");
    case LintRule::Engine:
        return fault.flaw == Flaw::TooThin ? Ui::tr("Make it thicker, or export with convert --convex.")
                                           : Ui::tr("Split or simplify it, or export with convert --convex.");
    case LintRule::MissingCollider:
        return Ui::tr("Make the tile solid, or accept it if it is a secret way.");
    case LintRule::Buried:
        return Ui::tr("Move it into the open.");
    case LintRule::Unreachable:
        return Ui::tr("Open a way that the player fits through.");
    case LintRule::Leak:
        return Ui::tr("Close the way out.");
    case LintRule::NoSolids:
        break;
    }
    return Ui::tr("Say which layers, classes or properties are solid.");
}

} // namespace carom
