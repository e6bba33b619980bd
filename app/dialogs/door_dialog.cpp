#include "dialogs/level_dialogs.h"
#include "level/door_guess.h"
#include "panels/form.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace carom {
namespace {

class DoorDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(DoorDialog)
public:
    DoorDialog(const Game& game, const std::filesystem::path& file, const MapObject* object,
               const DoorKind& given)
        : QDialog(QApplication::activeWindow()), game_(game), object_(object), form_(new QFormLayout(this)),
          text_(new QPlainTextEdit), outcome_(plainLabel()), buttons_(new QDialogButtonBox) {
        setWindowTitle(tr("A Kind of Door"));

        if (object) {
            suggested_ = doorKindsFor(*object, file, game);
            if (!given.empty())
                suggested_.push_back(given);
            addPickers();
        }
        text_->setAccessibleName(tr("Selectors of the door"));
        text_->setTabChangesFocus(true);
        text_->setFixedHeight(6 * fontMetrics().height());
        text_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        form_->addRow(tr("Selectors"), text_);
        QLabel* help = plainLabel(
            tr("Write one selector a line. {map} stands for the map's name. The landing is {x} and "
               "{y}, {column} and {row}, or {object}."));
        help->setForegroundRole(QPalette::PlaceholderText);
        form_->addRow("", help);
        outcome_->setAccessibleName(tr("What the door matches"));
        outcome_->setMinimumHeight(3 * fontMetrics().height());
        outcome_->setAlignment(Qt::AlignTop);
        form_->addRow("", outcome_);
        // The form takes the height that its texts need at their least width.
        for (QLabel* label : {help, outcome_})
            label->setMinimumWidth(460);
        accept_ = buttons_->addButton(tr("OK"), QDialogButtonBox::AcceptRole);
        buttons_->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
        form_->addRow(buttons_);
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(text_, &QPlainTextEdit::textChanged, this, &DoorDialog::readText);
        if (const DoorKind first = given.empty() && !suggested_.empty() ? suggested_[0] : given;
            !first.empty() || !object) {
            showKind(first);
            showPicks(first);
        } else {
            followPicks();
        }
    }

    DoorKind kind;

private:
    /// The pickers of the field with the map, and of those with the landing's one or two values.
    enum Picker { MapField, FirstField, SecondField };

    void addPickers() {
        const Traits& traits = object_->traits;
        QStringList choices;
        const auto offer = [&](Capture field, const QString& name) {
            choices << fontMetrics().elidedText(name + " = " + toQt(printable(field.whole)), Qt::ElideRight,
                                                400);
            fields_.push_back(std::move(field));
        };
        for (const Property& property : traits.properties)
            offer({Selector::Kind::Property, property.name, property.value}, toQt(printable(property.name)));
        offer({Selector::Kind::Name, {}, traits.name}, tr("Its name"));
        landing_ = makeComboBox(tr("Form of the landing"), {tr("Not given"), tr("A point, in pixels"),
                                                            tr("A cell"), tr("An object, by its name")});
        pickers_ = {makeComboBox(tr("Field with the map"), choices),
                    makeComboBox(tr("First field of the landing"), choices),
                    makeComboBox(tr("Second field of the landing"), choices)};
        form_->addRow(tr("Map"), pickers_[MapField]);
        form_->addRow(tr("Landing"), landing_);
        form_->addRow(" ", pickers_[FirstField]);
        form_->addRow(" ", pickers_[SecondField]);
        connect(landing_, &QComboBox::activated, this, &DoorDialog::pickLikelyFields);
        for (QComboBox* box : {pickers_[0], pickers_[1], pickers_[2], landing_})
            connect(box, &QComboBox::activated, this, &DoorDialog::followPicks);
    }

    LandingForm landingForm() const { return static_cast<LandingForm>(landing_->currentIndex()); }
    const Capture& picked(Picker picker) const { return fields_[pickers_[picker]->currentIndex()]; }

    void showPickers() {
        const LandingForm form = landingForm();
        const std::array<QStringList, 4> names{
            {{" ", " "}, {"x", "y"}, {tr("Column"), tr("Row")}, {tr("Object"), " "}}};
        for (const int value : {0, 1}) {
            const QString& name = names.at(static_cast<std::size_t>(form))[value];
            pickers_[FirstField + value]->setEnabled(name != " ");
            qobject_cast<QLabel*>(form_->labelForField(pickers_[FirstField + value]))->setText(name);
        }
    }

    /// Sets the pickers to the fields that a kind reads in the object.
    void showPicks(const DoorKind& shown) {
        const std::vector<DoorFields> doors =
            object_ ? doorsIn(object_->traits, {&shown, 1}) : std::vector<DoorFields>();
        if (doors.empty())
            return;
        const DoorFields& door = doors[0];
        landing_->setCurrentIndex(static_cast<int>(door.form));
        const std::array read{door[Placeholder::Map],
                              door[door.form == LandingForm::Object ? Placeholder::Object : door.axes()[0]],
                              door[door.axes()[1]]};
        for (std::size_t picker = 0; picker < read.size(); ++picker)
            for (int field = 0; field < std::ssize(fields_); ++field)
                if (read[picker] && read[picker]->isInFieldOf(fields_[field]))
                    pickers_[picker]->setCurrentIndex(field);
        hasNumbersInMapField_ = door.numbers() && read[FirstField]->property == read[MapField]->property;
        showPickers();
    }

    /// Picks the first fields that could give a landing of the chosen form, unless those that are picked do.
    void pickLikelyFields() {
        const bool wantsNumbers = landingForm() != LandingForm::Object;
        const auto suits = [&](int field) {
            return parseNumber(fields_[field].whole).has_value() == wantsNumbers &&
                   field != pickers_[MapField]->currentIndex();
        };
        if (suits(pickers_[FirstField]->currentIndex()))
            return;
        int picker = FirstField;
        for (int field = 0;
             field < std::ssize(fields_) && picker <= SecondField && !(wantsNumbers && hasNumbersInMapField_);
             ++field)
            if (suits(field))
                pickers_[picker++]->setCurrentIndex(field);
    }

    void followPicks() {
        // The last suggestion wins, so a pattern that was typed around {map} stays.
        if (text_->document()->isModified() && accept_->isEnabled())
            suggested_.push_back(kind);
        showPickers();
        showKind(doorKindOf(*object_,
                            {picked(MapField), landingForm(), {picked(FirstField), picked(SecondField)}},
                            suggested_));
    }

    void showKind(const DoorKind& shown) {
        QStringList lines;
        for (const Selector& selector : shown)
            lines << toQt(selector.text());
        text_->setPlainText(lines.join('\n'));
    }

    void readText() {
        try {
            kind.clear();
            for (const QString& line : text_->toPlainText().split('\n'))
                if (!line.trimmed().isEmpty())
                    kind.push_back(Selector::parse(line.trimmed().toStdString()));
            validateDoorKind(kind);
            outcome_->setText(outcomeText());
            accept_->setEnabled(true);
        } catch (const Error& error) {
            outcome_->setText(toQt(error.what()));
            accept_->setEnabled(false);
        }
    }

    QString outcomeText() const {
        const auto [count, leading] = tallyOf({&kind, 1}, game_.maps(), game_.names());
        QString all = tr("Doors in the game: %1. Those that lead to a map: %2.").arg(count).arg(leading);
        if (!object_)
            return all;
        const std::vector<DoorFields> own = doorsIn(object_->traits, {&kind, 1});
        return (own.empty() ? tr("This object is no such door.")
                : own[0].form != LandingForm::None && !own[0].numbers() && !own[0][Placeholder::Object]
                    ? tr("These fields give this door no landing.")
                    : tr("This door leads to %1.").arg(toQt(printable(destinationOf(own[0]))))) +
               "\n" + all;
    }

    const Game& game_;
    const MapObject* object_;
    std::vector<DoorKind> suggested_;
    std::vector<Capture> fields_;
    QFormLayout* form_;
    std::array<QComboBox*, 3> pickers_{};
    QComboBox* landing_ = nullptr;
    bool hasNumbersInMapField_ = false;
    QPlainTextEdit* text_;
    QLabel* outcome_;
    QDialogButtonBox* buttons_;
    QPushButton* accept_ = nullptr;
};

} // namespace

std::optional<DoorKind> askForDoorKind(const Game& game, const std::filesystem::path& file,
                                       const MapObject* object, const DoorKind& kind) {
    DoorDialog dialog(game, file, object, kind);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.kind) : std::nullopt;
}

} // namespace carom
