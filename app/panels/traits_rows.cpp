// The rows of the Properties panel for a map's shape: its role, class, tile and custom properties.
#include "level/property_text.h"
#include "panels/form.h"
#include "strings/strings.h"

#include <carom/error.h>

namespace carom {

namespace {

/// Whether the selection is not empty and has only objects of a map, with no cells of a tile layer and no
/// free shapes.
bool areObjects(const Document& document) {
    return document.isMap() && !document.selection().empty() &&
           std::ranges::none_of(document.selection().shapes(), [&](Index shape) {
               const Site& site = document.level().sites[shape];
               return isFree(document.scene().shapes[shape]) ||
                      (site.isInMap() &&
                       entityAt(document.level().map->map(), site).kind == Traits::Kind::Cell);
           });
}

const Labels& labelsOfSelected(const Document& document, Index shape) {
    const OpenLevel& level = document.level();
    return ownLabelsOf(level.map->map(), document.scene().shapes[shape].id, level.sites[shape],
                       level.state.copies, level.state.labels);
}

void addClassField(Form& form, Document& document) {
    auto* field = new TextField(Ui::tr("Class"));
    form.onRefresh([=, &document] {
        if (!areObjects(document))
            return;
        const Index first = document.selection()[0];
        const std::string& own = labelsOfSelected(document, first).className;
        if (std::ranges::any_of(document.selection().shapes(), [&](Index shape) {
                return labelsOfSelected(document, shape).className != own;
            }))
            return field->display(std::nullopt);
        // An object without a class of its own inherits that of its template or its tile, which becomes the
        // placeholder.
        const OpenLevel& level = document.level();
        const Traits traits =
            level.map->traitsOf(document.scene().shapes[first], level.sites[first], level.state);
        field->display(toQt(own), traits.classes.empty() || document.selection().size() > 1
                                      ? QString()
                                      : toQt(printable(traits.classes.back())));
    });
    QObject::connect(field, &TextField::committed, &form, [&document](const QString& text) {
        document.relabel(Ui::tr("Change Class"),
                         [&](Labels& labels) { labels.className = text.trimmed().toStdString(); });
    });
    form.addRow(Ui::tr("Class"), {field}, [&document] { return areObjects(document); });
}

/// The selected objects' own properties as text, if they all have the same. Otherwise nothing.
std::optional<QString> sharedProperties(const Document& document) {
    if (!areObjects(document))
        return std::nullopt;
    const auto textAt = [&](Index shape) { return textOf(labelsOfSelected(document, shape).properties); };
    const std::string first = textAt(document.selection()[0]);
    return std::ranges::all_of(document.selection().shapes(),
                               [&](Index shape) { return textAt(shape) == first; })
               ? std::optional(toQt(first))
               : std::nullopt;
}

/// Typed properties that could not be parsed. They are kept, with the cause, until the user corrects them.
struct RefusedLines {
    QString text;
    QString cause;
};

void addPropertiesField(Form& form, Document& document) {
    // Keyed by the map's file and the id of the first selected object.
    const auto refused =
        std::make_shared<std::map<std::pair<std::filesystem::path, std::string>, RefusedLines>>();
    const auto key = [&document] {
        return std::pair(document.level().map->map().files[0],
                         document.scene().shapes[document.selection()[0]].id);
    };
    auto* field = new TextArea(Ui::tr("Custom properties"));
    field->setPlaceholderText(Ui::tr("name = value"));
    field->setToolTip(Ui::tr("One on each line, such as solid = true or body.friction = 0.5."));
    QLabel* cause = plainLabel();
    cause->setAccessibleName(Ui::tr("Why the properties are not taken"));
    form.onRefresh([=, &document] {
        const std::optional<QString> text = sharedProperties(document);
        const auto waiting = text ? refused->find(key()) : refused->end();
        cause->setText(waiting == refused->end()
                           ? QString()
                           : Ui::tr("These lines are not taken or saved: %1").arg(waiting->second.cause));
        if (text)
            field->display(waiting == refused->end() ? *text : waiting->second.text);
    });
    QObject::connect(field, &TextArea::committed, &form, [=, &document, &form](const QString& text) {
        if (!sharedProperties(document))
            return;
        const OpenLevel& level = document.level();
        const Index shape = document.selection()[0];
        const std::vector<CustomProperty> inherited =
            level.map->inheritedBy(document.scene().shapes[shape], level.sites[shape], level.state);
        const auto read = [&](const Labels& labels) {
            return propertiesFrom(text.toStdString(), labels.properties, inherited, *level.map->map().types);
        };
        refused->erase(key());
        try {
            read(labelsOfSelected(document, shape));
            document.relabel(Ui::tr("Change Properties"),
                             [&](Labels& labels) { labels.properties = read(labels); });
        } catch (const Error& error) {
            (*refused)[key()] = {text, toQt(error.what())};
        }
        form.refresh();
    });
    form.addRow(Ui::tr("Properties"), {field},
                [&document] { return sharedProperties(document).has_value(); });
    form.addRow({}, {cause}, [cause] { return !cause->text().isEmpty(); });
}

} // namespace

void addTraitsRows(Form& form, Document& document) {
    const auto isOneOfMap = [&document] { return document.isMap() && document.selection().size() == 1; };
    const auto addRow = [&](const QString& name,
                            const std::function<QString(const Traits&, const Site&)>& describe) {
        QLabel* value = plainLabel();
        value->setAccessibleName(name);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        form.onRefresh([=, &document] {
            const OpenLevel& level = document.level();
            const Index shape = isOneOfMap() ? document.selection()[0] : noIndex;
            value->setText(shape == noIndex || isFree(document.scene().shapes[shape])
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
        const Verdict verdict = judge(traits, document.level().map->resolved(document.level().state));
        QStringList words{std::array{
            traits.isFill && traits.kind == Traits::Kind::Cell ? Ui::tr("Solid by a rule") : Ui::tr("Solid"),
            Ui::tr("Trigger"), Ui::tr("Marker")}[static_cast<std::size_t>(verdict.role)]};
        if (verdict.isOneWay)
            words << Ui::tr("One-way");
        if (verdict.isLadder)
            words << Ui::tr("Ladder");
        if (verdict.isStart)
            words << (verdict.startHint == StartHint::Plain ? Ui::tr("Start, by its name") : Ui::tr("Start"));
        if (verdict.isGoal)
            words << Ui::tr("Goal");
        return words.join(" · ");
    });
    addClassField(form, document);
    addRow(Ui::tr("Tile's class"), [=](const Traits& traits, const Site&) {
        QStringList names;
        for (const std::string& name :
             traits.kind == Traits::Kind::Cell ? traits.classes : std::vector<std::string>())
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
    addPropertiesField(form, document);
    addRow(Ui::tr("Inherited"), [=, &document](const Traits& traits, const Site&) {
        constexpr qsizetype most = 30;
        const std::string own = "\n" + textOf(labelsOfSelected(document, document.selection()[0]).properties);
        QStringList lines;
        for (const Property& property : traits.properties) {
            const auto hasLine = [&](const char* after) {
                return own.find("\n" + printable(property.name) + after) != std::string::npos;
            };
            if (lines.size() <= most && !hasLine(" = ") && !hasLine("."))
                lines << (property.value.empty() ? shown(property.name)
                                                 : shown(property.name) + " = " + shown(property.value));
        }
        return (lines.size() > most ? lines.first(most) << "…" : lines).join('\n');
    });
}

} // namespace carom
