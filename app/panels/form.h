#pragma once

#include "document/queries.h"
#include "panels/fields.h"
#include "strings/strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace carom {

/// Never reads its text as HTML, and never widens its panel.
QLabel* plainLabel(const QString& text = {}, bool wraps = true);
/// One line, which ends in dots if it has too little room.
QLabel* elidingLabel();
/// Gives a field the scene's unit, and a step that suits the size of its world.
void fitToScene(NumberField& field, Dimension dimension, const Settings& settings);
/// Lays out a panel: `top`, which may be null, within margins, and under it widgets from side to side.
void stack(QWidget& panel, QLayout* top, const QList<QWidget*>& widgets);

/// A frameless area that scrolls up and down only.
QWidget* scrolling(QWidget* content);

/// Labelled rows of controls that all panels lay out alike. Each control brings a function that refreshes it.
class Form : public QWidget {
    Q_OBJECT
public:
    Form();

    QLabel* addHeading(const QString& text, const std::function<bool()>& when = {});
    /// The row is shown only while `when` holds.
    void addRow(const QString& label, const QList<QWidget*>& controls,
                const std::function<bool()>& when = {});
    void onRefresh(std::function<void()> refresher) { refreshers_.push_back(std::move(refresher)); }
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QGridLayout* grid_;
    int rows_ = 0;
    std::vector<std::function<void()>> refreshers_;
};

/// A form whose controls edit the document's settings. `at` points to the value in a Settings.
class SettingsForm : public Form {
    Q_OBJECT
public:
    explicit SettingsForm(Document& edited);

protected:
    void change(const QString& name, const std::function<void(Settings&)>& how);

    NumberField* number(const QString& name, Dimension dimension,
                        const std::function<double*(Settings&)>& at);
    /// Without a value, it shows `placeholder`.
    NumberField* optionalNumber(const QString& name, const QString& placeholder,
                                const std::function<std::optional<double>*(Settings&)>& at);
    QCheckBox* check(const QString& name, const std::function<bool(const Settings&)>& get,
                     const std::function<void(Settings&, bool)>& set);
    /// `get` returns -1 for none of the choices.
    QComboBox* choice(const QString& name, const QStringList& choices,
                      const std::function<int(const Settings&)>& get,
                      const std::function<void(Settings&, int)>& set);

    Document& document;
};

template <class Enum>
QStringList displayNames() {
    QStringList names;
    for (std::size_t i = 0; i < namesOf<Enum>.size(); ++i)
        names << displayName(static_cast<Enum>(i));
    return names;
}

// These leave the focus on the canvas when they are clicked.
QCheckBox* makeCheckBox(const QString& text, const QString& toolTip = {});
QPushButton* makeButton(const QString& text, const QString& accessibleName);
/// Scrolling past it does not change it.
QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices);

/// What Properties shows while nothing is selected.
QWidget* makeSceneForm(Document& document);

/// What a map says about the one selected shape: its role, class, tile and properties. An object's own can be
/// edited.
void addTraitsRows(Form& form, Document& document);

} // namespace carom
