// What the Properties panel shows while nothing is selected: the world, the unit, the title and the
// description.
#include "document/commands.h"
#include "panels/form.h"

namespace carom {
namespace {

class SceneForm : public SettingsForm {
    Q_DECLARE_TR_FUNCTIONS(SceneForm)

public:
    explicit SceneForm(Document& edited) : SettingsForm(edited) {
        addText(new TextField(tr("Title")), &Settings::title);
        const auto [width, height] = addPair(tr("World"), Parameter::Width, {}, {}, {tr("w"), tr("h")});
        width->setAccessibleName(tr("World width"));
        height->setAccessibleName(tr("World height"));
        addFold("scene");
        addText(new TextArea(tr("Description")), &Settings::description);
        addUnit();
        addRow({},
               {check(tr("y points up, as in a textbook"), &Settings::yUp,
                      [](Settings& s, bool on) { s.yUp = on; })},
               [this] { return !document.isMap(); });
        const auto [x, y] = addPair(tr("Corner"), Parameter::X, [this] { return !document.settings().yUp; });
        x->setAccessibleName(tr("World x"));
        y->setAccessibleName(tr("World y"));
        addColor();
        NumberField* tolerance = addNumber(Parameter::Tolerance);
        onRefresh([tolerance] { tolerance->setStep(1e-6); });
        addRow({}, {check(
                       tr("Touching is a collision"),
                       [](const Settings& s) { return s.collision.touching == Touching::Collide; },
                       [](Settings& s, bool on) {
                           s.collision.touching = on ? Touching::Collide : Touching::Ignore;
                       })});
    }

private:
    void addColor() {
        auto* field = new TextField(tr("Background"));
        onRefresh([=, this] {
            field->display(toQt(document.settings().world.color));
            field->setPlaceholderText(tr("Default"));
        });
        connect(field, &TextField::committed, this, [this](const QString& text) {
            if (acceptsColor(document, text))
                change(tr("Background"),
                       [&](Settings& settings) { settings.world.color = text.toStdString(); });
        });
        addRow(tr("Background"), {field}, [this] { return !document.isMap(); });
    }

    void addUnit() {
        QComboBox* units = makeComboBox(tr("Unit of length"), displayNames<Unit>());
        QCheckBox* converts = makeCheckBox(
            tr("Convert"),
            tr("A new unit converts every number, with 100 px to the metre. Otherwise the numbers stay."));
        converts->setChecked(true);
        onRefresh([=, this] { units->setCurrentIndex(static_cast<int>(document.settings().unit)); });
        connect(units, &QComboBox::activated, this, [=, this](int unit) {
            Commands(document).setUnit(static_cast<Unit>(unit), converts->isChecked());
            refresh();
        });
        addRow(tr("Unit"), {units, converts}, [this] { return !document.isMap(); });
    }

    template <class Field>
    void addText(Field* field, std::string Settings::*member) {
        onRefresh([=, this] {
            field->display(toQt(document.settings().*member));
            field->setPlaceholderText(field->accessibleName());
        });
        connect(field, &Field::committed, this, [=, this](const QString& text) {
            change(field->accessibleName(),
                   [&](Settings& settings) { settings.*member = text.toStdString(); });
        });
        addRow({}, {field});
    }
};

} // namespace

QWidget* makeSceneForm(Document& document) {
    return new SceneForm(document);
}

} // namespace carom
