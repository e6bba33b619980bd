#include "panels/form.h"

#include "editing/snapping.h"
#include "panels/icons.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QScrollArea>
#include <QSettings>
#include <QWheelEvent>

namespace carom {
namespace {

class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ElidingLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(palette().color(foregroundRole()));
        painter.drawText(contentsRect(), alignment(),
                         fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
    }
};

template <class Control>
Control* withName(Control* control, const QString& accessibleName) {
    control->setAccessibleName(accessibleName);
    control->setFocusPolicy(Qt::TabFocus);
    return control;
}

} // namespace

QLabel* plainLabel(const QString& text, bool wraps) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(wraps);
    if (wraps)
        label->setMinimumWidth(40);
    return label;
}

QLabel* elidingLabel() {
    auto* label = new ElidingLabel;
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

void fitToScene(NumberField& field, Dimension dimension, const Settings& settings) {
    const double length = roundBelow(longerSide(settings.world.box()) / 500);
    field.setAxes(axesOf(settings), dimension);
    using enum Dimension;
    if (dimension <= OffsetY || dimension == Length)
        field.setStep(length);
    else if (dimension == Speed || dimension == VelocityY || dimension == Acceleration ||
             dimension == AccelerationY)
        field.setStep(10 * length);
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumWidth(230);
    return area;
}

void stack(QWidget& panel, QLayout* top, const QList<QWidget*>& widgets) {
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    if (top) {
        top->setContentsMargins(10, 6, 10, 6);
        layout->addLayout(top);
    }
    for (QWidget* widget : widgets) {
        // A list's text lines up with the controls above it.
        auto* row = new QHBoxLayout;
        row->setContentsMargins(qobject_cast<QAbstractItemView*>(widget) ? 7 : 0, 0, 0, 0);
        row->addWidget(widget);
        layout->addLayout(row);
    }
}

QCheckBox* makeCheckBox(const QString& text, const QString& toolTip) {
    auto* box = withName(new QCheckBox(text), text);
    box->setToolTip(toolTip);
    return box;
}

QPushButton* makeButton(const QString& text, const QString& accessibleName) {
    return withName(new QPushButton(text), accessibleName);
}

QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices) {
    auto* box = withName(new SteadyComboBox, accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(choices);
    return box;
}

Form::Form() : grid_(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 6);
    column->addLayout(grid_);
    column->addStretch();
    grid_->setHorizontalSpacing(6);
    grid_->setVerticalSpacing(4);
    grid_->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Bumper speed"));
    grid_->setColumnStretch(1, 1);
    grid_->setColumnStretch(2, 1);
}

QLabel* Form::addHeading(const QString& text, const std::function<bool()>& when) {
    QLabel* heading = plainLabel(text);
    QFont font = heading->font();
    font.setWeight(QFont::DemiBold);
    heading->setFont(font);
    heading->setContentsMargins(0, rows_ == 0 ? 0 : 6, 0, 0);
    grid_->addWidget(heading, rows_++, 0, 1, 3);
    showWhen({heading}, when);
    return heading;
}

void Form::addRow(const QString& label, const QList<QWidget*>& controls, const std::function<bool()>& when) {
    QList<QWidget*> all = controls;
    const int firstColumn = label.isNull() ? 0 : 1;
    if (firstColumn == 1) {
        all << plainLabel(label, label.size() > 14);
        all.back()->setForegroundRole(QPalette::PlaceholderText);
        grid_->addWidget(all.back(), rows_, 0);
    }
    for (int i = 0; i < controls.size(); ++i) {
        QSizePolicy policy = controls[i]->sizePolicy(); // A label that wraps keeps its height for a width.
        policy.setHorizontalPolicy(QSizePolicy::Ignored);
        controls[i]->setSizePolicy(policy);
        grid_->addWidget(controls[i], rows_, firstColumn + i, 1,
                         i + 1 == controls.size() ? 3 - firstColumn - i : 1);
    }
    ++rows_;
    showWhen(all, when);
}

void Form::showWhen(const QList<QWidget*>& widgets, const std::function<bool()>& when) {
    if (when || fold_)
        onRefresh([widgets, when, fold = fold_] {
            const bool shown = (!fold || fold->isChecked()) && (!when || when());
            for (QWidget* widget : widgets)
                widget->setVisible(shown);
        });
}

void Form::addFold(const QString& name, const QString& text) {
    const QString key = "window/unfolded/" + name;
    fold_ = withName(new QToolButton, text);
    fold_->setObjectName("fold");
    fold_->setCheckable(true);
    fold_->setChecked(QSettings().value(key).toBool());
    fold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold_->setText(text);
    grid_->addWidget(fold_, rows_++, 0, 1, 3, Qt::AlignLeft);
    onRefresh([this] { fold_->setIcon(themedIcon(fold_->isChecked() ? "unfolded" : "folded")); });
    connect(fold_, &QToolButton::toggled, this, [this, key](bool open) {
        QSettings().setValue(key, open);
        refresh();
    });
}

void Form::refresh() {
    if (isVisible())
        for (const std::function<void()>& refresher : refreshers_)
            refresher();
}

void Form::showEvent(QShowEvent* /*event*/) {
    refresh();
}

SettingsForm::SettingsForm(Document& edited) : ParameterForm(edited, Of::Scene) {
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.settings)
            refresh();
    });
}

void SettingsForm::change(const QString& name, const std::function<void(Settings&)>& how) {
    const bool replays =
        document.run().isAtHit() && changesRun(document.scene(), changingSettings(document, how));
    document.run().tryOut(replays, [&] {
        if (!document.edit(tr("Change %1").arg(name), changingSettings(document, how)))
            refresh();
    });
}

NumberField* SettingsForm::number(const QString& name, Dimension dimension,
                                  const std::function<double*(Settings&)>& at) {
    auto* field = new NumberField(name);
    onRefresh([=, this] {
        Settings copy = document.settings();
        fitToScene(*field, dimension, copy);
        field->display(*at(copy));
    });
    connect(field, &NumberField::edited, this,
            [=, this](double value) { change(name, [&](Settings& settings) { *at(settings) = value; }); });
    return field;
}

QCheckBox* SettingsForm::check(const QString& name, const std::function<bool(const Settings&)>& get,
                               const std::function<void(Settings&, bool)>& set) {
    QCheckBox* box = makeCheckBox(name);
    onRefresh([=, this] { box->setChecked(get(document.settings())); });
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { change(name, [&](Settings& settings) { set(settings, on); }); });
    return box;
}

QComboBox* SettingsForm::choice(const QString& name, const QStringList& choices,
                                const std::function<int(const Settings&)>& get,
                                const std::function<void(Settings&, int)>& set) {
    QComboBox* box = makeComboBox(name, choices);
    box->setPlaceholderText(tr("Mixed"));
    onRefresh([=, this] { box->setCurrentIndex(get(document.settings())); });
    connect(box, &QComboBox::activated, this,
            [=, this](int index) { change(name, [&](Settings& settings) { set(settings, index); }); });
    return box;
}

bool acceptsColor(Document& document, const QString& text) {
    const bool isValid = text.isEmpty() || QColor(text).isValid();
    if (!isValid)
        emit document.refused(Ui::tr("“%1” is not a colour. Try #3d85c6 or teal.").arg(text));
    return isValid;
}

void showCheck(QCheckBox& box, std::optional<bool> value) {
    box.setCheckState(!value ? Qt::PartiallyChecked : *value ? Qt::Checked : Qt::Unchecked);
    box.setTristate(!value);
}

QStringList keyChoices() {
    QStringList choices{Ui::tr("No key")};
    for (const std::string_view key : keyNames())
        choices << keyCapOf(key);
    return choices;
}

int choiceOfKey(const std::string& name) {
    return static_cast<int>(std::bit_width(keyNamed(name)));
}

std::string keyOfChoice(int choice) {
    return choice == 0 ? "" : std::string(keyNames()[choice - 1]);
}

} // namespace carom
