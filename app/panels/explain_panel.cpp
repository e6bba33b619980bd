#include "document/joint_queries.h"
#include "drawing/renderer.h"
#include "drawing/theme.h"
#include "explaining/explanation.h"
#include "panels/panels.h"
#include "playback/playback.h"

#include <QCoreApplication>
#include <QFontDatabase>
#include <QScrollBar>
#include <QTextBrowser>

namespace carom {
namespace {

using Kind = ExplanationLine::Kind;

/// Returns one line of an explanation as HTML. All text is escaped here, so users' names cannot become
/// markup.
QString rowOf(const ExplanationLine& line, const Theme& theme) {
    const QString text = line.text.toHtmlEscaped();
    const auto wide = [&](const QString& style) {
        return "<p style='margin:0; margin-bottom:2px; " + style + "'>" + text + "</p>";
    };
    const auto test = [&](const QString& mark, const QColor& color) {
        return QString("<tr><td><b style='color:%1'>%2</b>%3</td><td align=right style='white-space:nowrap; "
                       "color:%1'>%4</td></tr>")
            .arg(color.name(), mark.isEmpty() ? mark : mark + "&nbsp;", text, line.numbers.toHtmlEscaped());
    };
    const auto columns = [&](const QString& style) {
        const auto cell = [&](const QString& number) {
            return "<td width=22% align=right style='padding-left:8px; white-space:nowrap; " + style + "'>" +
                   number.toHtmlEscaped() + "</td>";
        };
        return "<tr><td style='" + style + "'>" + text + "</td>" + cell(line.numbers) + cell(line.after) +
               "</tr>";
    };
    switch (line.kind) {
    case Kind::ColumnNames:
        return columns("padding-top:7px; font-weight:600");
    case Kind::Columns:
        return columns({});
    case Kind::Fraction:
        return QString("<table align=center cellspacing=0 cellpadding=1 style='margin-top:3px; "
                       "border-collapse:collapse'><tr>"
                       "<td rowspan=2 valign=middle style='white-space:nowrap'>%1&nbsp;</td>"
                       "<td align=center style='border-bottom:1px solid %2'>%3</td></tr>"
                       "<tr><td align=center>%4</td></tr></table>")
            .arg(text, theme.ink.name(), line.numbers.toHtmlEscaped(), line.after.toHtmlEscaped());
    case Kind::Code:
    case Kind::Fired:
        return QString("<tr style='background:%2'><td style='font-family:%1; white-space:pre; "
                       "font-size:small; padding:1px 2px'>%3</td>"
                       "<td align=right style='white-space:nowrap; padding:1px 2px'>%4</td></tr>")
            .arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()) // Windows has no "monospace".
            .arg(withAlpha(line.kind == Kind::Fired ? theme.overlap : theme.faintInk,
                           line.kind == Kind::Fired ? 0.3 : 0.1)
                     .name(QColor::HexArgb),
                 (line.kind == Kind::Fired ? "▸" : " ") + text, line.numbers.toHtmlEscaped());
    case Kind::Text:
        return wide("margin-top:5px");
    case Kind::Verdict:
        return wide("font-size:large; font-weight:600");
    case Kind::Heading:
        return wide("margin-top:7px; font-weight:600");
    case Kind::Note:
        return wide("margin-top:3px; color:" + theme.faintInk.name());
    case Kind::Holds:
        return test("✓", theme.touch);
    case Kind::Equal:
        return test("✗", theme.selection);
    case Kind::Fails:
        return test("✗", theme.overlap);
    case Kind::Formula:
        break;
    }
    return test({}, theme.ink);
}

/// Returns an explanation as HTML. Consecutive rows with the same number of columns share a table.
QString pageOf(const std::vector<ExplanationLine>& lines, const Theme& theme) {
    QString html;
    qsizetype columns = 0;
    for (const ExplanationLine& line : lines) {
        const QString row = rowOf(line, theme);
        if (const qsizetype before = std::exchange(columns, row.startsWith("<tr") ? row.count("<td") : 0);
            before != columns)
            html += QString(before > 0 ? "</table>" : "") +
                    (columns > 0 ? "<table width=100% cellspacing=0 cellpadding=0>" : "");
        html += row;
    }
    return html + (columns > 0 ? "</table>" : "");
}

class ExplainPanel : public QTextBrowser {
    Q_DECLARE_TR_FUNCTIONS(ExplainPanel)
public:
    ExplainPanel(const Document& explained, const Playback& playback, const Preferences& preferences)
        : document_(explained), playback_(playback), preferences_(preferences) {
        connect(&preferences, &Preferences::changed, this, [this] { refresh(); });
        setAccessibleName(tr("Explanation"));
        setFrameShape(NoFrame);
        setAcceptDrops(false);
        document()->setDocumentMargin(8);
        connect(&playback, &Playback::changed, this, [this] { refresh(); });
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
    std::vector<ExplanationLine> lines() const {
        const Frame* frame = playback_.frame();
        if (const std::vector<Index> joints = selectedJoints(document_);
            joints.size() == 1 && document_.selection().empty())
            return explainJoint(document_.scene(), document_.shown(), joints[0],
                                document_.shown().isInRun() ? frame : nullptr);
        if (const std::optional<ExplainedEvent> explained = playback_.explainedEvent())
            return explainEvent(*explained, *frame, document_.scene(),
                                axesShown(document_.scene(), document_.shown(), preferences_.options()));
        std::vector<ExplanationLine> lines =
            explainSelection(document_.scene(), document_.shown(), document_.selection().shapes());
        if (const std::vector<Index>& selection = document_.selection().shapes();
            frame && selection.size() == 1)
            for (const auto& [sensor, count] : frame->sensors)
                if (playback_.match()(sensor) == selection[0])
                    lines.insert(
                        lines.end(),
                        {{Kind::Heading, tr("As a sensor")},
                         {Kind::Formula, tr("shapes that have entered"), QString::number(count.entered)},
                         {Kind::Formula, tr("shapes inside now"), QString::number(count.inside)}});
        return lines;
    }

    void refresh() {
        if (!isVisible())
            return;
        const QString html = pageOf(lines(), Theme::matching(palette()));
        if (std::exchange(html_, html) == html)
            return;
        const int scrolled = verticalScrollBar()->value();
        setHtml(html);
        verticalScrollBar()->setValue(scrolled);
    }

    const Document& document_;
    const Playback& playback_;
    const Preferences& preferences_;
    QString html_;
};

} // namespace

QWidget* makeExplainPanel(const Document& document, const Playback& playback,
                          const Preferences& preferences) {
    return new ExplainPanel(document, playback, preferences);
}

} // namespace carom
