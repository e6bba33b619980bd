#include "panels/form.h"
#include "strings/strings.h"

namespace carom {

void addTraitsRows(Form& form, const Document& document) {
    const auto isOneOfMap = [&document] { return document.isMap() && document.selection().size() == 1; };
    const auto addRow = [&](const QString& name,
                            const std::function<QString(const Traits&, const Site&)>& describe) {
        QLabel* value = plainLabel();
        value->setAccessibleName(name);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        form.onRefresh([=, &document] {
            const OpenLevel& level = document.level();
            const Index shape = isOneOfMap() ? document.selection()[0] : noIndex;
            value->setText(shape == noIndex || isBall(document.scene().shapes[shape].geometry)
                               ? QString()
                               : describe(level.map->traitsOf(document.scene().shapes[shape],
                                                              level.sites[shape], level.state),
                                          level.sites[shape]));
        });
        form.addRow(name, {value}, [value] { return !value->text().isEmpty(); });
    };
    const auto shown = [](const std::string& text) {
        constexpr int longest = 60;
        const QString line = toQt(printable(toQt(text).simplified().toStdString()));
        return line.size() > longest ? line.left(longest) + "…" : line;
    };

    addRow(Ui::tr("Role"), [&document](const Traits& traits, const Site&) {
        const Verdict verdict = judge(traits, document.level().map->resolved(document.level().state.rules));
        QStringList words{std::array{traits.isFill && traits.kind == Traits::Kind::Cell
                                         ? Ui::tr("Solid by a rule, with no shape to edit")
                                         : Ui::tr("Solid"),
                                     Ui::tr("Trigger"),
                                     Ui::tr("Marker")}[static_cast<std::size_t>(verdict.role)]};
        if (verdict.isStart)
            words << Ui::tr("Start");
        if (verdict.isGoal)
            words << Ui::tr("Goal");
        return words.join(" · ");
    });
    addRow(Ui::tr("Class"), [=](const Traits& traits, const Site&) {
        QStringList names;
        for (const std::string& name : traits.classes)
            names << shown(name);
        return names.join(", ");
    });
    addRow(Ui::tr("Tile"), [=, &document](const Traits& traits, const Site& site) {
        if (!site.isInMap() || traits.tile.empty() || traits.isFill)
            return shown(traits.tile);
        const TileMap& map = document.level().map->map();
        qulonglong placements = 0;
        for (const Part& part : map.parts)
            placements +=
                part.source == map.parts[site.part].source ? map.entities[part.entity].placements : 0;
        return shown(traits.tile) + "\n" +
               Ui::tr("Placements that share this shape: %1").arg(QLocale().toString(placements));
    });
    addRow(Ui::tr("Properties"), [=](const Traits& traits, const Site&) {
        constexpr std::size_t most = 30;
        QStringList lines;
        for (const Property& property :
             std::span(traits.properties).first(std::min(traits.properties.size(), most)))
            lines << (property.value.empty() ? shown(property.name)
                                             : shown(property.name) + " = " + shown(property.value));
        return lines.join('\n') + (traits.properties.size() > most ? "\n…" : "");
    });
}

} // namespace carom
