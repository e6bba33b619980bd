#include "panels/walk_bar.h"

#include "panels/form.h"

#include <QKeyEvent>

namespace carom {
namespace {

class WalkBar : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WalkBar)
public:
    WalkBar(Preferences& preferences, const std::function<void()>& restart,
            const std::function<void()>& resume)
        : preferences_(preferences), resume_(resume), row_(new QHBoxLayout(this)) {
        setAccessibleName(tr("Walk"));
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        row_->setContentsMargins(10, 6, 10, 6);
        addChoice(tr("Way of walking"), {tr("From above"), tr("With gravity")}, &Options::walkGravity);
        addChoice(tr("Player's body"), {tr("Box"), tr("Circle"), tr("Capsule")}, &Options::walkBody);
        addNumber(tr("Speed"), tr("Walking speed"), tr("heights/s"), &Options::walkSpeed);
        NumberField* jump = addNumber(tr("Jump"), tr("Jump height"), tr("heights"), &Options::walkJump);
        NumberField* step =
            addNumber(tr("Step"), tr("Step height"), tr("heights"), &Options::walkStep, withinStepLimits);
        follow([=](const Options& options) {
            jump->setEnabled(options.walkGravity);
            step->setEnabled(options.walkGravity);
        });
        QPushButton* again = makeButton(tr("Restart"), tr("Restart the walk"));
        again->setToolTip(tr("Back to the level's start (Enter)"));
        connect(again, &QPushButton::clicked, this, restart);
        connect(again, &QPushButton::clicked, this, resume);
        row_->addSpacing(8);
        row_->addWidget(again);
        row_->addStretch();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape)
            return resume_();
        QWidget::keyPressEvent(event);
    }

private:
    void follow(const std::function<void(const Options&)>& show) {
        connect(&preferences_, &Preferences::changed, this, [this, show] { show(preferences_.options()); });
        show(preferences_.options());
    }

    template <class Value>
    void addChoice(const QString& name, const QStringList& choices, Value Options::*option) {
        QComboBox* box = makeComboBox(name, choices);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setToolTip(name);
        row_->addWidget(box);
        follow([=](const Options& options) { box->setCurrentIndex(static_cast<int>(options.*option)); });
        connect(box, &QComboBox::activated, this, [=, this](int index) {
            preferences_.set(option, static_cast<Value>(index));
            resume_();
        });
    }

    NumberField* addNumber(const QString& label, const QString& name, const QString& unit,
                           double Options::*option, double (*limited)(double) = withinWalkLimits) {
        auto* field = new NumberField(name, 0.5);
        field->setUnit(unit);
        field->setToolTip(tr("It goes by the player's height, which the Level panel sets."));
        field->setFixedWidth(fontMetrics().horizontalAdvance("000.00   " + unit) + 12);
        row_->addSpacing(8);
        row_->addWidget(plainLabel(label, false));
        row_->addWidget(field);
        follow([=](const Options& options) { field->display(options.*option); });
        const auto set = [=, this](double value) {
            preferences_.set(option, limited(value));
            field->display(preferences_.options().*option);
        };
        connect(field, &NumberField::edited, this, set);
        connect(field, &NumberField::cleared, this, [=] { set(Options().*option); });
        return field;
    }

    Preferences& preferences_;
    std::function<void()> resume_;
    QHBoxLayout* row_;
};

} // namespace

QWidget* makeWalkBar(Preferences& preferences, const std::function<void()>& restart,
                     const std::function<void()>& resume) {
    return new WalkBar(preferences, restart, resume);
}

} // namespace carom
