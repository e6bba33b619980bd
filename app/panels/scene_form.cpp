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
        constexpr Dimension length = Dimension::Length;
        addHeading(tr("World"));
        addUnit();
        addRow(tr("Size"), {number(tr("World width"), length, [](Settings& s) { return &s.world.width; }),
                            number(tr("World height"), length, [](Settings& s) { return &s.world.height; })});
        addRow(tr("Corner"), {number(tr("World x"), length, [](Settings& s) { return &s.world.x; }),
                              number(tr("World y"), length, [](Settings& s) { return &s.world.y; })});
        NumberField* tolerance =
            number(tr("Tolerance"), length, [](Settings& s) { return &s.collision.tolerance; });
        onRefresh([tolerance] { tolerance->setStep(1e-6); });
        addRow(tr("Tolerance"), {tolerance});
        addRow({}, {check(
                       tr("Touching is a collision"),
                       [](const Settings& s) { return s.collision.touching == Touching::Collide; },
                       [](Settings& s, bool on) {
                           s.collision.touching = on ? Touching::Collide : Touching::Ignore;
                       })});
        addHeading(tr("About this scene"));
        addText(new TextField(tr("Title")), &Settings::title);
        addText(new TextArea(tr("Description")), &Settings::description);
    }

private:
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
