#include "panels/level_rows.h"
#include "scene/limits.h"

namespace carom {
namespace {

class DoorRows : public QObject {
    Q_DECLARE_TR_FUNCTIONS(DoorRows)
public:
    DoorRows(Form& form, Document& document, const LevelRequests& requests)
        : QObject(&form), document_(document), requests_(requests), state_(plainLabel()),
          kinds_(makeComboBox(tr("Kind of door"), {})) {
        const auto hasGame = [this] { return level().game != nullptr; };
        const auto hasKinds = [=, this] { return hasGame() && !kinds().empty(); };
        QPushButton* pick =
            makeButton(tr("This Is a Door…"), tr("Make a kind of door from the selected object"));
        pick->setToolTip(
            tr("Select a door on the canvas, and then pick the fields that say where it leads."));
        QPushButton* edit = makeButton(tr("Edit…"), tr("Edit the kind of door"));
        QPushButton* remove = makeButton(tr("Remove"), tr("Remove the kind of door"));
        QPushButton* guess = makeButton(tr("Guess the Doors"), tr("Guess the doors"));
        state_->setAccessibleName(tr("The game's doors"));
        state_->setForegroundRole(QPalette::PlaceholderText);
        form.addHeading(tr("Doors"), hasGame);
        form.addRow({}, {kinds_}, [=, this] { return hasGame() && kinds().size() > 1; });
        form.addRow({}, {state_}, hasGame);
        form.addRow({}, {edit, remove}, hasKinds);
        form.addRow({}, {pick}, hasGame);
        form.addRow({}, {guess}, [=, this] { return hasGame() && level().state.rules.doors; });
        form.onRefresh([=, this] {
            if (!hasGame())
                return;
            showKinds();
            pick->setEnabled(selectedObject().has_value());
        });
        connect(kinds_, &QComboBox::activated, &form, &Form::refresh);
        connect(pick, &QPushButton::clicked, this, &DoorRows::pickFields);
        connect(edit, &QPushButton::clicked, this, [this] { askAndSet(kinds_->currentIndex(), nullptr); });
        connect(remove, &QPushButton::clicked, this, [this] {
            changeRules(document_, [&](LevelRules& rules) {
                rules.doors = kinds();
                rules.doors->erase(rules.doors->begin() + kinds_->currentIndex());
            });
        });
        connect(guess, &QPushButton::clicked, this,
                [this] { changeRules(document_, [](LevelRules& rules) { rules.doors.reset(); }); });
    }

private:
    const OpenLevel& level() const { return document_.level(); }
    std::vector<DoorKind> kinds() const {
        return level().state.rules.doors.value_or(level().game->guessedDoors());
    }

    std::optional<MapObject> selectedObject() const {
        const std::vector<Index>& selected = document_.selection().shapes();
        if (selected.size() != 1)
            return std::nullopt;
        const Traits traits = level().map->traitsOf(document_.scene().shapes[selected[0]],
                                                    level().sites[selected[0]], level().state);
        return traits.kind == Traits::Kind::Cell || (traits.name.empty() && traits.properties.empty())
                   ? std::nullopt
                   : std::optional(MapObject{traits, {}, {}});
    }

    void showKinds() {
        const std::vector<DoorKind> all = kinds();
        const int shown = std::min(std::max(kinds_->currentIndex(), 0), static_cast<int>(all.size()) - 1);
        kinds_->clear();
        for (std::size_t number = 1; number <= all.size(); ++number)
            kinds_->addItem(tr("Kind %1 of %2").arg(number).arg(all.size()));
        kinds_->setCurrentIndex(shown);
        QStringList lines{level().state.rules.doors
                              ? (all.empty() ? tr("The rules have no doors.") : tr("A door matches:"))
                          : all.empty() ? tr("No doors were found. Select one, to say how it is written.")
                                        : tr("Guessed that a door matches:")};
        for (const Selector& selector : all.empty() ? DoorKind() : all[shown])
            lines << toQt(printable(selector.text()));
        state_->setText(lines.join('\n'));
    }

    void pickFields() {
        const MapObject object = *selectedObject();
        const std::vector<DoorKind> all = kinds();
        const auto own = std::ranges::find_if(all, [&](const DoorKind& kind) {
            return !doorsIn(object.traits, {&kind, 1}).empty();
        });
        askAndSet(static_cast<std::size_t>(own - all.begin()), &object);
    }

    /// Lets the user change the kind at `index`, or add one if that is past the last.
    void askAndSet(std::size_t index, const MapObject* object) {
        std::vector<DoorKind> all = kinds();
        all.resize(std::max(all.size(), index + 1));

        if (const std::optional<DoorKind> kind = requests_.askForDoorKind(object, all[index]))
            changeRules(document_, [&](LevelRules& rules) {
                if (all.size() > limits::doorKinds)
                    throw Error(
                        concat("there are ", limits::doorKinds, " kinds of door, which is the limit"));
                all[index] = *kind;
                rules.doors = all;
            });
    }

    Document& document_;
    LevelRequests requests_;
    QLabel* state_;
    QComboBox* kinds_;
};

} // namespace

void addDoorRows(Form& form, Document& document, const LevelRequests& requests) {
    new DoorRows(form, document, requests);
}

} // namespace carom
