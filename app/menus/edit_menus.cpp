#include "dialogs/dialogs.h"
#include "document/queries.h"
#include "menus/action_kit.h"
#include "panels/fields.h"
#include "scene/limits.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>

namespace carom {
namespace {

class EditMenus {
    Q_DECLARE_TR_FUNCTIONS(EditMenus)
public:
    static void addEdit(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        Commands* commands = &kit.editor.commands;
        Document* document = &kit.editor.document;
        QMenu* menu = window->menuBar()->addMenu(tr("&Edit"));
        addHistory(kit, menu);
        menu->addSeparator();
        const auto copy = [=] { QGuiApplication::clipboard()->setText(commands->copy()); };
        kit.addForSelection(menu, "cut", tr("Cu&t"), QKeySequence::Cut, [=] {
            copy();
            commands->remove();
        });
        kit.addForSelection(menu, "copy", tr("&Copy"), QKeySequence::Copy, copy);
        kit.add(menu, "paste", tr("&Paste"), QKeySequence::Paste, [=] { paste(*window); });
        kit.addForSelection(menu, "duplicate", tr("&Duplicate"), "Ctrl+D", [=] {
            commands->duplicate(Vec2{10, 10} * window->canvas().camera().precision());
        });
        kit.addForSelection(menu, "repeat", tr("Repeat in a &Grid…"), "Ctrl+Shift+D",
                            [=] { repeat(*window); });
        kit.addForAnySelection(menu, "delete", tr("De&lete"), "Del; Backspace", [=] { commands->remove(); });
        menu->addSeparator();
        kit.add(menu, "select-all", tr("Select &All"), QKeySequence::SelectAll,
                [=] { commands->selectAll(); });
        kit.addForAnySelection(menu, "select-none", tr("Select &None"),
                               {QKeySequence::Deselect, "Ctrl+Shift+A"},
                               [=] { document->selection().set({}); });
        kit.add(menu, "select-next", tr("Select Next Shape"), "J", [=] { commands->selectNeighbour(1); });
        kit.add(menu, "select-previous", tr("Select Previous Shape"), "K",
                [=] { commands->selectNeighbour(-1); });
        menu->addSeparator();
        addBodyTypes(kit, menu);
        kit.add(menu, "pin", tr("Pin the Number as a &Slider"), "Ctrl+P", [=] {
            const auto* field = qobject_cast<NumberField*>(window->focusWidget());
            if (field && !field->actions().isEmpty())
                field->actions()[0]->trigger();
            else
                window->tell(tr("First click a number in Properties, in Simulation or in the table."));
        });
        menu->addSeparator();
        kit.addForSelection(menu, "hide", tr("&Hide or Show"), "Ctrl+Shift+H",
                            [=] { commands->toggle(&Shape::visible, tr("Hide or Show")); });
        kit.addForSelection(menu, "toggle-lock", tr("Loc&k or Unlock"), "Ctrl+Shift+L",
                            [=] { commands->toggle(&Shape::locked, tr("Lock or Unlock")); });
    }

    static void addArrange(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        Commands* commands = &kit.editor.commands;
        QMenu* menu = window->menuBar()->addMenu(tr("&Arrange"));
        kit.addForSelection(menu, "separate", tr("&Separate"), "X",
                            [=] { window->tell(commands->separate()); });
        menu->addSeparator();
        kit.addForSelection(menu, "to-front", tr("Bring to &Front"), "]",
                            [=] { commands->reorder(Reorder::ToFront); });
        kit.addForSelection(menu, "forward", tr("Bring Forward"), "Ctrl+]",
                            [=] { commands->reorder(Reorder::Forward); });
        kit.addForSelection(menu, "backward", tr("Send Backward"), "Ctrl+[",
                            [=] { commands->reorder(Reorder::Backward); });
        kit.addForSelection(menu, "to-back", tr("Send to &Back"), "[",
                            [=] { commands->reorder(Reorder::ToBack); });
        menu->addSeparator();
        const auto align = [&](const char* name, const QString& text, const char* keys, Alignment how) {
            kit.addForSelection(menu, name, text, keys, [=] { commands->align(how); });
        };
        align("align-left", tr("Align &Left"), "Alt+Left", Alignment::Left);
        align("align-centre", tr("Align &Centres"), "Alt+C", Alignment::Centre);
        align("align-right", tr("Align &Right"), "Alt+Right", Alignment::Right);
        align("align-top", tr("Align &Top"), "Alt+Up", Alignment::Top);
        align("align-middle", tr("Align &Middles"), "Alt+M", Alignment::Middle);
        align("align-bottom", tr("Align B&ottom"), "Alt+Down", Alignment::Bottom);
        kit.addForSelection(
            menu, "distribute-across", tr("Distribute &Horizontally"), "Alt+Shift+H",
            [=] { commands->distribute(0); }, 3);
        kit.addForSelection(
            menu, "distribute-down", tr("Distribute &Vertically"), "Alt+Shift+V",
            [=] { commands->distribute(1); }, 3);
        menu->addSeparator();
        kit.addForSelection(menu, "turn-right", tr("Rotate 15° Clockwise"), "E", [=] { commands->turn(15); });
        kit.addForSelection(menu, "turn-left", tr("Rotate 15° Anticlockwise"), "Q",
                            [=] { commands->turn(-15); });
        kit.addForSelection(menu, "flip-across", tr("Flip Horizontally"), "Shift+X",
                            [=] { commands->flip(0); });
        kit.addForSelection(menu, "flip-down", tr("Flip Vertically"), "Shift+Y", [=] { commands->flip(1); });
        addNudges(kit, menu->addMenu(tr("&Nudge")));
    }

private:
    static void addBodyTypes(const ActionKit& kit, QMenu* menu) {
        Editor* editor = &kit.editor;
        auto* group = new QActionGroup(menu);
        group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
        const auto update = [=] {
            const std::optional<BodyType> type = selectedBodyType(editor->document);
            for (QAction* action : group->actions())
                action->setChecked(type && action->data() == static_cast<int>(*type));
        };
        const auto add = [&](const char* name, const char* keys, BodyType type) {
            QAction* action = group->addAction(kit.addForSelection(menu, name, displayName(type), keys, [=] {
                editor->commands.setBodyType(type);
                update();
            }));
            action->setCheckable(true);
            action->setData(static_cast<int>(type));
        };
        add("make-fixed", "1", BodyType::Fixed);
        add("make-moving", "2", BodyType::Driven);
        add("make-free", "3", BodyType::Free);
        QObject::connect(&editor->document, &Document::changed, group, [=](const Changes& changes) {
            if (changes.selection || (changes.shapes && !changes.moment))
                update();
        });
    }

    static void addHistory(const ActionKit& kit, QMenu* menu) {
        Document* document = &kit.editor.document;
        Toolbox* toolbox = &kit.window.toolbox();
        // A path that is being drawn is not in the document yet, so its vertices are the tool's to take back.
        QAction* undo = kit.add(menu, "undo", tr("Undo"), QKeySequence::Undo, [=, window = &kit.window] {
            if (auto* field = qobject_cast<TextField*>(window->focusWidget()); field && field->isModified())
                field->restore();
            else if (toolbox->hasOwnSteps())
                toolbox->key(Qt::Key_Backspace);
            else
                document->run().tryOut(document->run().isAtHit(), [=] { document->undo(); });
        });
        QAction* redo = kit.add(menu, "redo", tr("Redo"), {QKeySequence::Redo, "Ctrl+Shift+Z; Ctrl+Y"}, [=] {
            document->run().tryOut(document->run().isAtHit(), [=] { document->redo(); });
        });
        const QUndoStack* history = &document->history();
        const auto update = [=] {
            const bool drawing = toolbox->hasOwnSteps();
            undo->setEnabled(drawing || history->canUndo());
            redo->setEnabled(!drawing && history->canRedo());
            undo->setText(tr("&Undo %1").arg(drawing ? tr("Add Vertex") : history->undoText()).trimmed());
            redo->setText(tr("&Redo %1").arg(history->redoText()).trimmed());
        };
        QObject::connect(toolbox, &Toolbox::changed, menu, update);
        ActionKit::follow(history, &QUndoStack::indexChanged, menu, update);
    }

    /// Adds the Nudge actions. Their arrow keys work only while the canvas has the focus, since lists and
    /// fields need those keys too.
    static void addNudges(const ActionKit& kit, QMenu* menu) {
        MainWindow* window = &kit.window;
        const std::array<std::tuple<QString, QString, Vec2>, 4> ways{{{"Left", tr("Left"), {-1, 0}},
                                                                      {"Right", tr("Right"), {1, 0}},
                                                                      {"Up", tr("Up"), {0, -1}},
                                                                      {"Down", tr("Down"), {0, 1}}}};
        for (const bool far : {false, true})
            for (const auto& [key, text, way] : ways) {
                const QString keys = far ? "Shift+" + key : key;
                QAction* action = kit.addForSelection(
                    menu, "nudge-" + keys, far ? tr("%1 by Ten").arg(text) : text, qPrintable(keys),
                    [=, offset = way * (far ? 10 : 1)] {
                        const Options& options = window->editor().preferences.options();
                        const Camera& camera = window->canvas().camera();
                        window->editor().commands.nudge(offset * (options.snapToGrid
                                                                      ? camera.gridStep(options.gridSize)
                                                                      : camera.precision()),
                                                        options.solidDrag);
                    });
                action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
                window->canvas().addAction(action);
            }
    }

    static void paste(MainWindow& window) {
        try {
            window.editor().commands.paste(QGuiApplication::clipboard()->text(),
                                           window.canvas().camera().visible());
        } catch (const Error& error) {
            window.tell(tr("The clipboard holds no shapes: %1").arg(error.what()));
        }
    }

    static void repeat(MainWindow& window) {
        constexpr std::size_t maxPreviewed = 5000;
        const Document& document = window.editor().document;
        const std::vector<Geometry> originals = geometriesOf(document.shown(), document.selection().shapes());
        const Vec2 size = sizeOf(boundsOf(document.shown(), document.selection().shapes()));
        const QString unit = unitText(Dimension::Length, document.axes());
        AskedNumber columns{tr("Columns"), 3, {}, 1, limits::shapes};
        AskedNumber rows{tr("Rows"), 1, {}, 1, limits::shapes};
        AskedNumber across{tr("Step across"), size.x, unit};
        AskedNumber down{document.settings().yUp ? tr("Step up") : tr("Step down"), size.y, unit};
        const auto step = [&] { return document.axes().vector({across.value, down.value}); };
        const auto preview = [&] {
            std::vector<Geometry> copies;
            const std::span some = std::span(originals).first(std::min(originals.size(), maxPreviewed));
            for (const Vec2 offset :
                 gridOffsets(static_cast<int>(columns.value), static_cast<int>(rows.value), step(),
                             maxPreviewed / some.size()))
                for (const Geometry& original : some)
                    copies.push_back(translated(original, offset));
            window.canvas().setPreview(std::move(copies));
        };
        const bool accepted = askNumbers(tr("Repeat in a Grid"), {&columns, &rows, &across, &down}, preview);
        window.canvas().setPreview({});
        if (accepted &&
            std::floor(columns.value) * std::floor(rows.value) * static_cast<double>(originals.size()) >
                limits::shapes)
            window.tell(tr("Columns and rows must make at most %1 shapes.").arg(limits::shapes));
        else if (accepted)
            window.editor().commands.repeat(static_cast<int>(columns.value), static_cast<int>(rows.value),
                                            step());
    }
};

} // namespace

void addEditMenus(const ActionKit& kit) {
    EditMenus::addEdit(kit);
    EditMenus::addArrange(kit);
}

} // namespace carom
