#include "drawing/theme.h"
#include "panels/explanation_text.h"
#include "panels/panels.h"

#include <QCoreApplication>
#include <QScrollBar>
#include <QTextBrowser>

namespace carom {
namespace {

using Kind = ExplanationLine::Kind;

/// All text is escaped here, so users' names cannot become markup.
QString rowOf(const ExplanationLine& line, const Theme& theme) {
    const QString text = line.text.toHtmlEscaped();
    const auto wide = [&](const QString& style) {
        return "<tr><td colspan=3 style='" + style + "'>" + text + "</td></tr>";
    };
    const auto test = [&](const QString& mark, const QColor& color) {
        return QString("<tr><td width=16 style='color:%1'><b>%2</b></td><td>%3</td>"
                       "<td align=right style='white-space:nowrap; color:%1'>%4</td></tr>")
            .arg(color.name(), mark, text, line.numbers.toHtmlEscaped());
    };
    switch (line.kind) {
    case Kind::Verdict:
        return wide("font-weight:600");
    case Kind::Heading:
        return wide("padding-top:6px");
    case Kind::Note:
        return wide("color:" + theme.faintInk.name());
    case Kind::Holds:
        return test("✓", theme.touch);
    case Kind::Equal:
        return test("=", theme.selection);
    case Kind::Fails:
        return test("✗", theme.overlap);
    case Kind::FailsHarmlessly:
        return test("✗", theme.faintInk);
    case Kind::Formula:
        break;
    }
    return test({}, theme.faintInk);
}

class ExplainPanel : public QTextBrowser {
    Q_DECLARE_TR_FUNCTIONS(ExplainPanel)
public:
    explicit ExplainPanel(const Document& explained) : document_(explained) {
        setAccessibleName(tr("Explanation"));
        setFrameShape(NoFrame);
        setAcceptDrops(false);
        document()->setDocumentMargin(8);
        connect(&explained, &Document::changed, this, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (event->type() == QEvent::PaletteChange)
            refresh();
    }

private:
    void refresh() {
        if (!isVisible())
            return;
        QString html = "<table width=100% cellspacing=0 cellpadding=1>";
        for (const ExplanationLine& line : explainSelection(document_))
            html += rowOf(line, Theme::matching(palette()));
        if (std::exchange(html_, html) == html)
            return;
        const int scrolled = verticalScrollBar()->value();
        setHtml(html + "</table>");
        verticalScrollBar()->setValue(scrolled);
    }

    const Document& document_;
    QString html_;
};

} // namespace

QWidget* makeExplainPanel(const Document& document) {
    return new ExplainPanel(document);
}

} // namespace carom
