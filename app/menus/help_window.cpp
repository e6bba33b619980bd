#include "menus/action_kit.h"

#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QSplitter>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace carom {
namespace {

QString readPage(const QString& name) {
    QFile file(":/manual/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Adds space around headings and tables, which Qt's Markdown sets tight against their neighbours.
void loosen(QTextDocument& page, const QColor& rule) {
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next())
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 1) {
            format.setTopMargin(18);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        }
    for (QTextFrame* frame : page.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(4);
            format.setCellSpacing(0);
            format.setBorderCollapse(true);
            format.setBorderBrush(rule);
            format.setMargin(6);
            table->setFormat(format);
        }
}

class HelpWindow : public QSplitter {
    Q_DECLARE_TR_FUNCTIONS(HelpWindow)
public:
    explicit HelpWindow(QWidget* parent)
        : QSplitter(parent), contents_(new QListWidget(this)), browser_(new QTextBrowser(this)) {
        setWindowFlag(Qt::Window);
        setWindowTitle(tr("Manual"));
        contents_->setAccessibleName(tr("Contents"));
        contents_->setSpacing(3);
        browser_->setAccessibleName(tr("Manual"));
        browser_->setOpenLinks(false);
        browser_->document()->setDocumentMargin(18);
        resize(QSize(980, 700).boundedTo(screen()->availableSize() * 0.9));
        setSizes({200, 780});

        for (auto links =
                 QRegularExpression(R"(\[([^\]]+)\]\(([\w-]+\.md)\))").globalMatch(readPage("index.md"));
             links.hasNext();) {
            const QRegularExpressionMatch link = links.next();
            contents_->addItem(link.captured(1));
            pages_ << link.captured(2);
        }
        connect(contents_, &QListWidget::currentRowChanged, this, [this](int row) {
            browser_->document()->setMarkdown(
                readPage(pages_.value(row)),
                {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
            loosen(*browser_->document(), palette().color(QPalette::Mid));
            browser_->moveCursor(QTextCursor::Start);
        });
        connect(browser_, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
            if (pages_.contains(url.fileName()))
                contents_->setCurrentRow(static_cast<int>(pages_.indexOf(url.fileName())));
        });
        contents_->setCurrentRow(0);
    }

private:
    QListWidget* contents_;
    QTextBrowser* browser_;
    QStringList pages_;
};

} // namespace

void showManual(QWidget& parent) {
    auto* window = parent.findChild<QWidget*>("manual");
    if (!window) {
        window = new HelpWindow(&parent);
        window->setObjectName("manual");
    }
    window->show();
    window->raise();
    window->activateWindow();
}

} // namespace carom
