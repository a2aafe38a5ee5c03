#include "gui/dialogs/guide.hpp"

#include "gui/widgets/theme.hpp"
#include "sandtable/documents/guides.hpp"

#include <QCoreApplication>
#include <QFile>
#include <QGridLayout>
#include <QIODevice>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QPushButton>
#include <QScreen>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextBrowser>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFrame>
#include <QTextTable>
#include <QTextTableCell>
#include <QTextTableFormat>
#include <QUrl>
#include <Qt>

namespace sandtable::gui {
namespace {

constexpr int guide_picture_width = 780;

/// Adds what Qt's reading of Markdown lacks: links to headings, pictures that fit, and room in tables.
class GuidePage : public QTextBrowser {
public:
    GuidePage() {
        document()->setDocumentMargin(20);
        connect(this, &QTextBrowser::sourceChanged, this, &GuidePage::finish_page);
    }

protected:
    QVariant loadResource(int type, const QUrl& name) override {
        const QString path = ':' + source().resolved(name).path();
        if (type == QTextDocument::ImageResource) {
            const QImage whole(path);
            const int width = std::min(whole.width(), guide_picture_width);
            QImage fitted = whole.scaledToWidth(qRound(width * devicePixelRatioF()), Qt::SmoothTransformation);
            fitted.setDevicePixelRatio(devicePixelRatioF());
            return fitted;
        }
        document()->setLayoutEnabled(
            false); // Until the page is finished; laying out each cell as it comes takes seconds.
        QFile file(path);
        QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
        // Qt leaves the backslash of a bar in a table's code, so a sign that looks the same stands in.
        return path.endsWith(".md") ? text.replace("\\|", "∣") : "```\n" + text + "\n```";
    }

    void doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) override {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
    }

private:
    void finish_page(const QUrl& name) {
        constexpr double heading_space = 16;
        if (document()->begin().blockFormat().topMargin() == heading_space) {
            return; // A link within the page.
        }
        QTextCursor all(document());
        all.beginEditBlock();
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorder(0);
                format.setCellSpacing(0);
                format.setCellPadding(5);
                format.setTopMargin(6);
                format.setBottomMargin(6);
                table->setFormat(format);
                shade_rows(*table);
            }
        }
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            if (format.headingLevel() == 0) {
                continue;
            }
            format.setTopMargin(heading_space);
            format.setBottomMargin(6);
            QTextCursor heading(block);
            heading.setBlockFormat(format);
            heading.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({documents::anchor_of(block.text())});
            heading.mergeCharFormat(anchor);
        }
        all.endEditBlock();
        document()->setLayoutEnabled(true);
        scrollToAnchor(name.fragment());
    }
    void shade_rows(const QTextTable& table) const {
        for (int row = 0; row < table.rows(); row += 2) {
            for (int column = 0; column < table.columns(); ++column) {
                QTextTableCell cell = table.cellAt(row, column);
                QTextCharFormat format = cell.format();
                format.setBackground(palette().window());
                cell.setFormat(format);
            }
        }
    }
};

class GuideWindow : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(GuideWindow)
public:
    GuideWindow(QWidget& owner, GuidePage* page) : QMainWindow(&owner) {
        setObjectName("guide");
        setWindowTitle(tr("Sandtable Guide"));
        auto* search = new QLineEdit;
        search->setObjectName("guide-search");
        search->setAccessibleName(tr("Search the guides"));
        search->setPlaceholderText(search->accessibleName());
        auto* list = new QListWidget;
        list->setAccessibleName(tr("Guides"));
        list->setWordWrap(true);
        list->setSpacing(3);
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        const auto fill = [list](const QString& words) {
            list->clear();
            for (const auto& [title, link] : documents::find_in_guides(words)) {
                (new QListWidgetItem(title, list))->setData(Qt::UserRole, link);
            }
            if (list->count() == 0) {
                (new QListWidgetItem(tr("No guide has these words."), list))->setFlags(Qt::NoItemFlags);
            }
        };
        fill({});
        connect(search, &QLineEdit::textChanged, this, fill);
        connect(list, &QListWidget::itemSelectionChanged, this, [list, page] {
            for (const QListWidgetItem* item : list->selectedItems()) {
                page->setSource(QUrl("qrc:/docs/" + item->data(Qt::UserRole).toString()));
            }
        });
        connect(search, &QLineEdit::returnPressed, this,
                [list] { list->setCurrentRow((list->currentRow() + 1) % list->count()); });
        QPushButton* back = button("guide-back", tr("Back"), [page] { page->backward(); });
        back->setShortcut(QKeySequence::Back);
        back->setEnabled(false);
        connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);

        setCentralWidget(new QWidget);
        auto* grid = new QGridLayout(centralWidget());
        grid->addWidget(search, 0, 0);
        grid->addWidget(back, 0, 1);
        grid->addWidget(list, 1, 0, 1, 2);
        grid->addWidget(page, 0, 2, 2, 1);
        grid->setColumnMinimumWidth(0, 220);
        grid->setColumnStretch(2, 1);
        addAction(tr("Find"), QKeySequence::Find, this, [search] {
            search->setFocus();
            search->selectAll();
        });
        addAction(tr("Close"), QKeySequence::Close, this, [this] { close(); });
        resize(QSize(guide_picture_width + 380, 760).boundedTo(screen()->availableSize() - QSize(40, 70)));
    }
};

} // namespace

void Guide::show(const QString& page) {
    if (!page_) {
        auto* browser = new GuidePage;
        new GuideWindow(owner_, browser);
        page_ = browser;
    }
    QWidget* window = page_->window();
    window->show();
    if (!page.isEmpty() || page_->source().isEmpty()) {
        page_->setSource(QUrl("qrc:/docs/" + (page.isEmpty() ? documents::find_in_guides({}).front().link : page)));
    }
    window->raise();
    window->activateWindow();
}

} // namespace sandtable::gui
