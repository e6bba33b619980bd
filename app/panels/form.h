#pragma once

#include "document/parameter_edits.h"
#include "document/queries.h"
#include "panels/fields.h"
#include "strings/strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace carom {

/// Makes a label that never reads its text as HTML. If it `wraps`, it never widens its panel.
QLabel* plainLabel(const QString& text = {}, bool wraps = true);
/// Makes a label of one line, which ends in an ellipsis if it has too little room.
QLabel* elidingLabel();
/// Gives a field the scene's unit, and a step that suits the size of its world.
void fitToScene(NumberField& field, Dimension dimension, const Settings& settings);
/// Lays out a panel as a column: first `top`, which may be null, within margins, and then `widgets` at full
/// width.
void stack(QWidget& panel, QLayout* top, const QList<QWidget*>& widgets);

/// Puts `content` in a frameless area that scrolls up and down only.
QWidget* scrolling(QWidget* content);

/// Labelled rows of controls, laid out alike in all panels. Each control registers a function with
/// onRefresh() that updates it.
class Form : public QWidget {
    Q_OBJECT
public:
    Form();

    QLabel* addHeading(const QString& text, const std::function<bool()>& when = {});
    /// Adds a row. If `when` is given, the row is shown only while that returns true. With a null `label`,
    /// the controls take the label's column too.
    void addRow(const QString& label, const QList<QWidget*>& controls,
                const std::function<bool()>& when = {});
    /// Adds a button that folds away all the later rows. Its state is stored under `name`.
    void addFold(const QString& name, const QString& text = tr("More"));
    void onRefresh(std::function<void()> refresher) { refreshers_.push_back(std::move(refresher)); }
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showWhen(const QList<QWidget*>& widgets, const std::function<bool()>& when);

    QGridLayout* grid_;
    int rows_ = 0;
    QToolButton* fold_ = nullptr;
    std::vector<std::function<void()>> refreshers_;
};

/// A form for the numbers of the scene, of the selected shapes or of the selected joints.
class ParameterForm : public Form {
    Q_OBJECT
public:
    enum class Of { Scene, Shapes, Joints };

    ParameterForm(Document& edited, Of of) : document(edited), of_(of) {}

    /// Makes a field that can be pinned as a slider. With a `placeholder`, it can also be cleared.
    NumberField* field(Parameter parameter, const QString& placeholder = {});
    /// Adds a row with that field, under the parameter's own name.
    NumberField* addNumber(Parameter parameter, const std::function<bool()>& when = {},
                           const QString& placeholder = {});
    /// Adds a row with a field for `x`, and one for the parameter after it.
    std::array<NumberField*, 2> addPair(const QString& label, Parameter x,
                                        const std::function<bool()>& when = {},
                                        const QString& placeholder = {},
                                        const std::array<QString, 2>& prefixes = {"x", "y"});

    Document& document;

private:
    Owners owners() const;
    void fill(NumberField& field, Parameter parameter, const QString& placeholder) const;
    void set(Parameter parameter, std::optional<double> value);
    bool areAtRest() const;

    Of of_;
    /// A heading that was typed for shapes at rest. They take it once they get a speed.
    std::optional<double> heading_;
    std::vector<Index> headed_;
};

/// A form whose controls edit the document's settings. A function `at` returns a pointer to a field's value
/// in a Settings.
class SettingsForm : public ParameterForm {
    Q_OBJECT
public:
    explicit SettingsForm(Document& edited);

protected:
    void change(const QString& name, const std::function<void(Settings&)>& how);

    NumberField* number(const QString& name, Dimension dimension,
                        const std::function<double*(Settings&)>& at);

    QCheckBox* check(const QString& name, const std::function<bool(const Settings&)>& get,
                     const std::function<void(Settings&, bool)>& set);
    /// Makes a combo box. `get` returns the index of the present choice, or -1 to show "Mixed".
    QComboBox* choice(const QString& name, const QStringList& choices,
                      const std::function<int(const Settings&)>& get,
                      const std::function<void(Settings&, int)>& set);
};

template <class Enum>
QStringList displayNames() {
    QStringList names;
    for (std::size_t i = 0; i < namesOf<Enum>.size(); ++i)
        names << displayName(static_cast<Enum>(i));
    return names;
}

// A click on any of the controls below leaves the keyboard focus on the canvas.
QCheckBox* makeCheckBox(const QString& text, const QString& toolTip = {});
QPushButton* makeButton(const QString& text, const QString& accessibleName);
/// Makes a combo box that ignores the mouse wheel, so that scrolling past it does not change it.
QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices);

/// Whether `text` names a colour, or is empty. If not, the document refuses it.
bool acceptsColor(Document& document, const QString& text);

/// Shows a flag of the selection, which is partly checked if there is no common value.
void showCheck(QCheckBox& box, std::optional<bool> value);

/// The choices of a combo box for a keyboard key, and the key's name for each. The first is no key.
QStringList keyChoices();
int choiceOfKey(const std::string& name);
std::string keyOfChoice(int choice);

/// Makes the form that the Properties panel shows while only joints are selected.
QWidget* makeJointForm(Document& document);
/// Makes the form that the Properties panel shows while nothing is selected.
QWidget* makeSceneForm(Document& document);

/// Adds the rows for what a map says about the selected shape: its role, class, tile and properties. An
/// object's own class and properties can be edited.
void addTraitsRows(Form& form, Document& document);

} // namespace carom
