#include "explaining/finding_text.h"

#include "geometry/shapes.h"
#include "level/game.h"
#include "strings/strings.h"

namespace carom {
namespace {

QString flawText(const Finding& finding, const Level& level) {
    switch (finding.flaw) {
    case Flaw::CrossesItself:
        return Ui::tr("%1 crosses itself.");
    case Flaw::RepeatsVertex:
        return Ui::tr("%1 repeats a vertex.");
    case Flaw::Concave:
        return Ui::tr("%1 is concave, which Box2D rejects.");
    case Flaw::TooManyVertices:
        return Ui::tr("%2 has %1 vertices, and Box2D takes eight.")
            .arg(countVertices(level.colliders[finding.shape].geometry));
    case Flaw::VerticesTooClose:
        return Ui::tr("%1 has vertices that are too close for Box2D.");
    case Flaw::TooThin:
        return Ui::tr("%1 is too thin for Box2D 3.");
    default:
        return Ui::tr("%1 has no area.");
    }
}

QString doorText(Rule rule, const Door& door, const QString& name) {
    const DoorFields& fields = door.fields;
    if (!door.target)
        return Ui::tr("The door %1 leads to %2, which is no map of the game.")
            .arg(name, toQt(inQuotes(fields.map()) + door.hint));
    const QString map = nameOf(*door.target);
    const std::optional<Capture>& object = fields[Placeholder::Object];
    if (rule == Rule::DoorLanding)
        return object ? Ui::tr("The door %1 leads to %2, which has no object %3.")
                            .arg(name, map,
                                 toQt(inQuotes(object->text()) +
                                      printable(suggestion(object->text(), listOf(door.target->named,
                                                                                  [](const auto& one) {
                                                                                      return std::string_view(
                                                                                          one.first);
                                                                                  })))))
                      : Ui::tr("The door %1 does not say where in %2 the player lands.").arg(name, map);
    const Vec2 at = fields.numbers().value_or(Vec2{});
    const bool isCell = fields.form == LandingForm::Cell;
    const QString place =
        object ? toQt(inQuotes(object->text()))
               : (isCell ? Ui::tr("cell (%1, %2)") : "(%1, %2)").arg(roundedText(at.x), roundedText(at.y));
    if (rule == Rule::DoorBuried)
        return Ui::tr("The door %1 lands at %2 in %3, where the player does not fit.").arg(name, place, map);
    const Vec2 size = sizeOf(door.target->world);
    return Ui::tr("The door %1 lands at %2, outside %3, which is %4 by %5.")
        .arg(name, place, map, roundedText(isCell ? size.x / door.target->cell.x : size.x),
             roundedText(isCell ? size.y / door.target->cell.y : size.y));
}

} // namespace

QString nameOf(const GameMap& map) {
    return toQt(printable(pathText(map.file.stem())));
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
    // An object that has no id in its file is numbered, as in "object7".
    const QString object =
        id.starts_with("object") ? toQt(printable(id)) : Ui::tr("object %1").arg(toQt(printable(id)));
    return name.empty() ? object : Ui::tr("%1 (%2)").arg(object, toQt(printable(name)));
}

QString sentenceOf(const Finding& finding, const Level& level, const std::vector<std::string>& ids,
                   const QString& unit) {
    const QString a = ids.empty() ? QString() : displayName(level, finding.site, ids[0]);
    const QString b = ids.size() < 2 ? QString() : displayName(level, level.siteOf(finding.other), ids[1]);
    const QString size = roundedText(finding.size, 3) + " " + unit;
    if (finding.door != noIndex)
        return doorText(finding.rule, level.doors[finding.door], a);
    switch (finding.rule) {
    case Rule::Step:
        return (finding.flaw == Flaw::Outgrown
                    ? Ui::tr("The accepted step between %2 and %3 has grown to %1.")
                : finding.flaw == Flaw::PastGap ? Ui::tr("A step of %1 past the gap between %2 and %3.")
                                                : Ui::tr("A step of %1 where %2 meets %3."))
            .arg(size, a, b);
    case Rule::Crack:
        return (finding.flaw == Flaw::Outgrown
                    ? Ui::tr("The accepted crack between %2 and %3 has grown to %1.")
                    : Ui::tr("A crack of %1 between %2 and %3."))
            .arg(size, a, b);
    case Rule::Duplicate:
        return Ui::tr("The solid %1 repeats %2.").arg(a, b);
    case Rule::BadPolygon:
    case Rule::Engine:
        return flawText(finding, level).arg(Ui::tr("The solid %1").arg(a));
    case Rule::MissingCollider:
        return Ui::tr("The tile at %1 is not solid, but lies between two that are.").arg(a);
    case Rule::Buried:
        return (level.colliders[finding.shape].verdict.isStart ? Ui::tr("The start %1 is inside the solids.")
                                                               : Ui::tr("The goal %1 is inside the solids."))
            .arg(a);
    case Rule::Unreachable:
        return (finding.flaw == Flaw::UnsureStart
                    ? Ui::tr("The player can reach %1 from only some of the objects that may be its start.")
                : finding.flaw == Flaw::NoStart ? Ui::tr("The player has no start from which to reach %1.")
                                                : Ui::tr("The player cannot reach %1 from any start."))
            .arg(a);
    case Rule::Leak:
        return finding.landing == noIndex ? Ui::tr("From %1 the player can leave the world.").arg(a)
                                          : Ui::tr("A player who comes from %1 can leave the world.")
                                                .arg(nameOf(*level.landings[finding.landing].from));
    case Rule::NoSolids:
        return Ui::tr("Nothing is solid, so nothing could be checked.");
    default:
        return displayName(finding.rule);
    }
}

QString adviceOn(const Finding& finding, const Level& level) {
    if (finding.flaw == Flaw::Outgrown)
        return Ui::tr("Close it, or accept it anew if it is meant.");
    if (finding.flaw == Flaw::NoStart || finding.flaw == Flaw::UnsureStart)
        return Ui::tr("Say which objects are starts.");
    if (finding.isSeam() && !tileToBlame(level, finding).empty())
        return finding.rule == Rule::Step ? Ui::tr("Make the tile's shape flush with its neighbours.")
                                          : Ui::tr("Make the tile's shape reach its neighbours.");
    if (finding.rule == Rule::BadPolygon && finding.flaw == Flaw::NoArea)
        return Ui::tr("Delete it, or give it a size.");
    if (finding.flaw == Flaw::TooThin)
        return Ui::tr("Make it thicker, or export with convert --convex.");
    return QCoreApplication::translate("Rules", rowOf(finding.rule).advice);
}

} // namespace carom
