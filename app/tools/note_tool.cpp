#include "document/queries.h"
#include "drawing/overlays.h"
#include "editing/snapping.h"
#include "tools/drags.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace carom {
namespace {

class NoteDrag final : public Drag {
public:
    NoteDrag(const Workbench& bench, std::size_t note, Vec2 start)
        : bench_(bench), note_(note), grip_(bench.document.settings().notes[note].position - start) {}

    void move(const Pointer& pointer) override {
        bench_.document.change(changingSettings(bench_.document, [&](Settings& settings) {
            settings.notes[note_].position = roundedTo(pointer.at + grip_, bench_.camera.precision());
        }));
    }

    QString finish() override { return Ui::tr("Move Note"); }

private:
    const Workbench& bench_;
    std::size_t note_;
    Vec2 grip_;
};

class NoteTool final : public Tool {
public:
    explicit NoteTool(const Workbench& bench) : bench_(bench) {}

    std::unique_ptr<Drag> beginDrag(const Pointer& /*start*/) override { return nullptr; }
    void click(const Pointer& pointer) override { writeAt(pointer.at); }
    void hover(const Pointer* /*pointer*/) override {}
    bool key(int key) override {
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            writeAt(bench_.camera.centre);
        return done_;
    }
    void paint(WorldPainter& /*out*/, bool /*dragging*/) const override {}
    QCursor cursor() const override { return Qt::IBeamCursor; }
    QString hint() const override { return Ui::tr("Click where the note begins."); }
    bool isDone() const override { return done_; }

private:
    void writeAt(Vec2 at) {
        askForNote(bench_, noteAt(bench_, at).value_or(bench_.document.settings().notes.size()),
                   roundedTo(at, bench_.camera.precision()));
        done_ = true;
    }

    const Workbench& bench_;
    bool done_ = false;
};

} // namespace

std::optional<std::size_t> noteAt(const Workbench& bench, Vec2 point) {
    const Settings& settings = bench.document.settings();
    for (std::size_t note = settings.notes.size(); note-- > 0 && bench.options().showNotes;)
        if (contains(boundsOf(settings.notes[note], settings.world), {point, point}))
            return note;
    return std::nullopt;
}

void askForNote(const Workbench& bench, std::size_t note, Vec2 position) {
    const Settings settings = bench.document.settings();
    const bool isNew = note >= settings.notes.size();
    // A new note's text is 16 pixels high at the present zoom, so that it can be read.
    const Note old =
        isNew ? Note{position, "", roundedTo(bench.camera.pixels(16), bench.camera.precision() / 10)}
              : settings.notes[note];

    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(Ui::tr("Note"));
    auto* text = new QPlainTextEdit(toQt(old.text));
    text->setAccessibleName(Ui::tr("Text of the note"));
    text->setTabChangesFocus(true);
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->moveCursor(QTextCursor::End);
    auto* size = new QSpinBox;
    size->setRange(10, 1000);
    size->setSingleStep(10);
    size->setValue(100);
    size->setSuffix(" %");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setShortcut(Qt::CTRL | Qt::Key_Return);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (!isNew)
        QObject::connect(buttons->addButton(Ui::tr("Delete"), QDialogButtonBox::DestructiveRole),
                         &QPushButton::clicked, &dialog, [&] {
                             text->clear();
                             dialog.accept();
                         });
    auto* form = new QFormLayout(&dialog);
    form->addRow(text);
    form->addRow(Ui::tr("Text size"), size);
    form->addRow(buttons);
    dialog.resize(440, 240);

    // If the scene refuses the note, the dialog comes back with what was typed.
    for (bool accepted = false; !accepted && dialog.exec() == QDialog::Accepted;) {
        Note written = old;
        written.text = text->toPlainText().toStdString();
        if (size->value() != 100)
            written.size = typeSizeOf(old, settings.world) * size->value() / 100;
        accepted = bench.document.edit(isNew ? Ui::tr("Add Note") : Ui::tr("Change Note"),
                                       changingSettings(bench.document, [&](Settings& changed) {
                                           changed.notes.resize(std::max(changed.notes.size(), note + 1));
                                           changed.notes[note] = written;
                                           if (text->toPlainText().trimmed().isEmpty())
                                               changed.notes.erase(changed.notes.begin() +
                                                                   static_cast<std::ptrdiff_t>(note));
                                       }));
    }
}

std::unique_ptr<Drag> makeNoteDrag(const Workbench& bench, std::size_t note, const Pointer& start) {
    return std::make_unique<NoteDrag>(bench, note, start.at);
}

std::unique_ptr<Tool> makeNoteTool(const Workbench& bench) {
    return std::make_unique<NoteTool>(bench);
}

} // namespace carom
