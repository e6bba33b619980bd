#include "document/queries.h"
#include "editing/scaling.h"
#include "explaining/finding_text.h"
#include "panels/level_rows.h"
#include "panels/panels.h"
#include "scene/limits.h"
#include "scene/validation.h"
#include "strings/strings.h"

#include <carom/error.h>

#include <QFileInfo>
#include <QRegularExpression>
#include <QSlider>

namespace carom {
namespace {

class LevelForm : public SettingsForm {
    Q_DECLARE_TR_FUNCTIONS(LevelForm)
public:
    LevelForm(Document& edited, Preferences& preferences, const LevelRequests& requests)
        : SettingsForm(edited) {
        // The list of solids must hear of a change before the form refreshes.
        addSolidRows(*this, document, requests);
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (changes.rules)
                refresh();
        });
        connect(&preferences, &Preferences::changed, this, &Form::refresh);
        addChecks();
        addDoorRows(*this, document, requests);
        addRulesFile(requests);
        addArt(preferences);
        addImages(requests);
    }

private:
    const LevelRules& rules() const { return document.level().state.rules; }

    void changeRules(const std::function<void(LevelRules&)>& how) {
        carom::changeRules(document, how);
        refresh();
    }

    NumberField* lengthField(const QString& name, const std::function<std::optional<double>()>& get,
                             const std::function<QString()>& placeholder,
                             const std::function<void(LevelRules&, std::optional<double>)>& set) {
        auto* field = new NumberField(name);
        onRefresh([=, this] {
            fitToScene(*field, Dimension::Length, document.settings());
            field->display(get(), placeholder());
        });
        connect(field, &NumberField::edited, this,
                [=, this](double value) { changeRules([&](LevelRules& changed) { set(changed, value); }); });
        connect(field, &NumberField::cleared, this,
                [=, this] { changeRules([&](LevelRules& changed) { set(changed, std::nullopt); }); });
        return field;
    }

    NumberField* playerField(int axis) {
        return lengthField(
            axis == 0 ? tr("Player's width") : tr("Player's height"),
            [=, this] { return rules().player ? std::optional(along(*rules().player, axis)) : std::nullopt; },
            [=] { return axis == 0 ? tr("Width") : tr("Height"); },
            [=](LevelRules& changed, std::optional<double> side) {
                // If the player has no size yet, the side that is typed sets both sides.
                const Vec2 other =
                    onAxis(1 - axis, changed.player ? along(*changed.player, 1 - axis) : side.value_or(0));
                const Vec2 size = other + onAxis(axis, side.value_or(0));
                changed.player =
                    side ? std::optional(parsePlayer(concat(size.x, "x", size.y))) : std::nullopt;
                changed.closed = changed.closed && side;
            });
    }

    TextField* selectorsField(const QString& name, const QString& placeholder,
                              Selectors LevelRules::*member) {
        auto* field = new TextField(name);
        field->setToolTip(
            tr("Names, or selectors such as class:coin, layer:exits or property:goal, with commas between."));
        onRefresh([=, this] {
            field->display(toQt(textOf(rules().*member)));
            field->setPlaceholderText(placeholder);
        });
        connect(field, &TextField::committed, this, [=, this](const QString& text) {
            changeRules([&](LevelRules& changed) {
                (changed.*member).clear();
                // A comma before a digit is within a list of tiles.
                static const QRegularExpression comma(R"(,(?!\s*\d+\s*(,|-|$)))");
                for (const QString& word :
                     text.split(text.contains("tile:") ? comma : QRegularExpression(","))
                         .mid(0, limits::selectors))
                    if (!word.trimmed().isEmpty())
                        (changed.*member)
                            .push_back(
                                Selector::parse((word.contains(':') ? word : "name:" + word).toStdString()));
            });
        });
        return field;
    }

    void addChecks() {
        addHeading(tr("Checks"));
        NumberField* slip = lengthField(
            tr("Slip"), [this] { return rules().slip; },
            [this] { return exactText(usualSlip / centimetresIn(document.settings().unit)); },
            [](LevelRules& changed, std::optional<double> value) {
                requireWithin("slip", value.value_or(0), 0, limits::magnitude);
                changed.slip = value;
            });
        slip->setToolTip(tr("Smaller steps and gaps are faults."));
        QCheckBox* engine = makeCheckBox("Box2D", tr("Report shapes that Box2D rejects."));
        QCheckBox* closed = makeCheckBox(tr("The player must not get out"));
        NumberField* metre = lengthField(
            tr("Pixels to one of Box2D's metres"), [this] { return rules().pixelsPerMetre; },
            [] { return QString(); },
            [](LevelRules& changed, std::optional<double> value) {
                requireWithin("pixelsPerMetre", value.value_or(1), 1e-6, limits::magnitude);
                changed.pixelsPerMetre = value.value_or(1);
            });
        metre->setToolTip(metre->accessibleName());
        addRow(tr("Slip"), {slip, engine});
        addRow(tr("Metre"), {metre}, [this] { return rules().engine.has_value(); });
        addRow(tr("Player"), {playerField(0), playerField(1)});
        addRow(tr("Start"), {selectorsField(tr("Start"), tr("By name"), &LevelRules::starts)});
        addRow(tr("Goal"), {selectorsField(tr("Goal"), tr("None"), &LevelRules::goals)});
        addRow({}, {closed});
        onRefresh([=, this] {
            engine->setChecked(rules().engine.has_value());
            closed->setChecked(rules().closed);
            closed->setEnabled(rules().player || rules().closed);
        });
        connect(engine, &QCheckBox::clicked, this, [this](bool on) {
            changeRules([&](LevelRules& changed) {
                changed.engine = on ? std::optional(Engine::Box2d) : std::nullopt;
            });
        });
        connect(closed, &QCheckBox::clicked, this,
                [this](bool on) { changeRules([&](LevelRules& changed) { changed.closed = on; }); });
    }

    void addRulesFile(const LevelRequests& requests) {
        QLabel* state = plainLabel();
        state->setForegroundRole(QPalette::PlaceholderText);
        QPushButton* save = makeButton(tr("Save Rules"), tr("Save Rules"));
        addHeading(tr("Rules"));
        addRow({}, {state});
        addRow({}, {save});
        onRefresh([=, this] {
            const OpenLevel& level = document.level();
            const bool isGuessed =
                level.map &&
                (!rules().solid || (!rules().doors && level.game && !level.game->guessedDoors().empty()));
            const QString name = toQt(rulesFileName);
            state->setText(level.rulesFile.path.empty()
                               ? tr("Rules are saved beside the scene, so save that first.")
                           : !level.rulesFile.failure.empty()
                               ? tr("%1 has an error. Mend it in a text editor.").arg(name)
                           : level.hasUnsavedRules() ? tr("These rules are not saved yet.")
                           : isGuessed ? tr("Some of this is a guess. Correct it, or save it for the whole "
                                            "game and for carom lint.")
                           : level.rulesFile.bytes ? tr("As in %1, which carom lint reads too.").arg(name)
                                                   : tr("There is no %1 yet.").arg(name));
            state->setToolTip(plainToolTip(fromPath(level.rulesFile.path)));
            save->setEnabled(!level.rulesFile.path.empty() && (level.hasUnsavedRules() || isGuessed));
        });
        connect(save, &QPushButton::clicked, this, requests.saveRules);
    }

    void addArt(Preferences& preferences) {
        addHeading(tr("Art"));
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setAccessibleName(tr("Opacity of the art"));
        slider->setFocusPolicy(Qt::TabFocus);
        slider->setRange(0, 100);
        addRow(tr("Opacity"), {slider},
               [this] { return document.isMap() || !document.settings().images.empty(); });
        onRefresh([slider, &preferences] {
            const QSignalBlocker quiet(slider);
            slider->setValue(preferences.options().showArt ? qRound(100 * preferences.options().artOpacity)
                                                           : 0);
        });
        connect(slider, &QSlider::valueChanged, this, [&preferences](int percent) {
            preferences.set(&Options::artOpacity, percent / 100.0);
            preferences.set(&Options::showArt, true);
        });
    }

    void addImages(const LevelRequests& requests) {
        const auto hasImages = [this] { return !document.settings().images.empty(); };
        QComboBox* images = makeComboBox(tr("Reference image"), {});
        onRefresh([=, this] {
            const std::vector<ReferenceImage>& all = document.settings().images;
            image_ = std::ssize(all) > images->count() || image_ >= all.size() ? all.size() - 1 : image_;
            images->clear();
            for (const ReferenceImage& image : all)
                images->addItem(QFileInfo(toQt(image.file)).fileName());
            images->setCurrentIndex(static_cast<int>(image_));
        });
        connect(images, &QComboBox::activated, this, [this](int index) {
            image_ = index;
            refresh();
        });
        const auto field = [this](const QString& name, double ReferenceImage::*member) {
            return number(
                name,
                member == &ReferenceImage::x   ? Dimension::X
                : member == &ReferenceImage::y ? Dimension::Y
                                               : Dimension::Length,
                [=, this](Settings& settings) {
                    return &((image_ < settings.images.size() ? settings.images[image_] : noImage_).*member);
                });
        };
        QPushButton* trace = makeButton(tr("Trace…"), tr("Trace the image"));
        QPushButton* remove = makeButton(tr("Remove"), tr("Remove the image"));
        QPushButton* add = makeButton(tr("Add an Image to Trace…"), tr("Add a reference image"));
        addRow(tr("Image"), {images}, hasImages);
        addRow(tr("Position"),
               {field(tr("Image x"), &ReferenceImage::x), field(tr("Image y"), &ReferenceImage::y)},
               hasImages);
        addRow(tr("Size"),
               {field(tr("Image width"), &ReferenceImage::width),
                field(tr("Image height"), &ReferenceImage::height)},
               hasImages);
        addRow("", {trace, remove}, hasImages);
        addRow({}, {add});
        connect(add, &QPushButton::clicked, this, requests.addImage);
        connect(trace, &QPushButton::clicked, this, [this, run = requests.trace] { run(image_); });
        connect(remove, &QPushButton::clicked, this, [this] {
            document.edit(tr("Remove Image"), changingSettings(document, [&](Settings& settings) {
                              settings.images.erase(settings.images.begin() +
                                                    static_cast<std::ptrdiff_t>(image_));
                          }));
        });
    }

    std::size_t image_ = 0;  ///< The index of the reference image that the fields show.
    ReferenceImage noImage_; ///< What the hidden fields hold while there is no image.
};

} // namespace

QWidget* makeLevelPanel(Document& document, Preferences& preferences, const LevelRequests& requests) {
    return scrolling(new LevelForm(document, preferences, requests));
}

} // namespace carom
