#pragma once

#include "window/main_window.h"

#include <QActionGroup>
#include <QMenu>

namespace carom {

/// An action's shortcuts: a list such as "V; S", or the desktop's own for a standard action.
struct Keys : QList<QKeySequence> {
    Keys(const char* list = "") : QList(*list != 0 ? QKeySequence::listFromString(list) : QList()) {}
    /// The desktop's shortcuts for a standard action, plus the list `everywhere`, which is for an action that
    /// some desktops lack or bind in another way.
    Keys(QKeySequence::StandardKey standard, const char* everywhere = "") : Keys(everywhere) {
        for (const QKeySequence& keys : QKeySequence::keyBindings(standard))
            if (!contains(keys))
                append(keys);
    }
};

/// Helpers that make the menus' actions. An action's `name` is its object name, and also the name of its icon
/// if it has one.
class ActionKit {
public:
    explicit ActionKit(MainWindow& owner) : window(owner), editor(owner.editor()) {}

    QAction* add(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                 const std::function<void()>& run) const;
    /// Adds an action that is enabled only while at least `fewest` shapes are selected.
    QAction* addForSelection(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                             const std::function<void()>& run, std::size_t fewest = 1) const;
    /// Adds an action that is enabled only while a shape or a joint is selected.
    QAction* addForAnySelection(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                                const std::function<void()>& run) const;
    QAction* addToggle(QMenu* menu, const QString& name, const QString& text, const Keys& keys,
                       bool Options::*option) const;

    /// Adds a checkable action for each value of an option. Each of `choices` is the action's name, its text
    /// and the value.
    template <class Value>
    void addChoices(QMenu* menu, Value Options::*option,
                    const QList<std::tuple<QString, QString, Value>>& choices) const {
        Preferences* preferences = &editor.preferences;
        auto* group = new QActionGroup(menu);
        group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
        for (const auto& [name, text, value] : choices) {
            QAction* action = group->addAction(menu->addAction(text));
            action->setObjectName(name);
            action->setCheckable(true);
            const auto update = [=, own = value] {
                action->setChecked(preferences->options().*option == own);
            };
            QObject::connect(action, &QAction::triggered, preferences, [=, own = value] {
                preferences->set(option, own);
                update();
            });
            follow(preferences, &Preferences::changed, action, update);
        }
    }

    /// Finds actions by their names, which have spaces between them. "-" gives null, which stands for a
    /// separator.
    QList<QAction*> find(const QString& names) const;

    /// Calls `update` now, and on each `signal`.
    template <class Sender, class Signal, class Update>
    static void follow(Sender* sender, Signal signal, QObject* context, Update update) {
        QObject::connect(sender, signal, context, update);
        update();
    }

    MainWindow& window;
    Editor& editor;
};

void addFileMenu(const ActionKit& kit);
void addEditMenus(const ActionKit& kit);

void addViewMenu(const ActionKit& kit);
void addLevelMenu(const ActionKit& kit);
/// Call this after the menus, whose actions it shows.
void addToolBar(const ActionKit& kit);
void addWindowAndHelpMenus(const ActionKit& kit);

/// Opens the manual, or brings it forward.
void showManual(QWidget& parent);

} // namespace carom
