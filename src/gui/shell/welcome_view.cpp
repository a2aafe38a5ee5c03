#include "gui/shell/welcome_view.hpp"

#include "gui/commands/file_commands.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/check.hpp"

#include <QDir>
#include <QFileInfo>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

constexpr QSize thumbnail_size(234, 156);

QLabel* heading(const QString& text, double scale) {
    QLabel* label = plain_label(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QPixmap thumbnail(const Game& game) {
    QPixmap picture(thumbnail_size * 2);
    QPainter painter(&picture);
    const Report report = rules::check(*game.ruleset, game.battle);
    const render::Map map{*game.ruleset, game.battle, report,
                          render::Viewport::fitting(game.battle.table_bounds(), picture.size(), 2)};
    render::paint_ground(painter, map);
    render::paint_pieces(painter, map);
    return picture;
}

} // namespace

WelcomeView::WelcomeView(MainWindow& window) : recent_(new QListWidget) {
    setObjectName("welcome");
    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addWidget(heading(tr("Sandtable"), 2.4));
    column->addWidget(
        plain_label(tr("Lay out your armies at true scale, and see at once what the rules make of them.")));

    auto* start = new QHBoxLayout;
    MenuActions& commands = window.commands();
    const auto add_button = [&](const char* name, const QIcon& picture, const QString& text,
                                const std::function<void()>& run) {
        auto* button = new QPushButton(picture, text);
        button->setObjectName(name);
        button->setMinimumSize(170, 40);
        connect(button, &QPushButton::clicked, this, run);
        start->addWidget(button);
    };
    add_button("welcome-new", icon("new"), tr("New Battle…"), [&commands] { commands.new_battle.trigger(); });
    add_button("welcome-armies", {}, tr("My Armies…"), [&commands] { commands.my_armies.trigger(); });
    add_button("welcome-open", icon("open"), tr("Open…"), [&commands] { commands.open.trigger(); });
    start->addStretch();
    column->addLayout(start);

    column->addSpacing(8);
    column->addWidget(heading(tr("Examples"), 1.2));
    auto* examples = new QHBoxLayout;
    for (const io::Example& example : io::examples()) {
        auto* button = new QToolButton;
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize(thumbnail_size);
        connect(button, &QToolButton::clicked, this, [&window, path = example.path] { window.files().open(path); });
        examples->addWidget(button);
        pictures_to_draw_.emplace_back([button, example] {
            const Game game = io::load_battle(example.path);
            button->setIcon(thumbnail(game));
            button->setText(plain_caption(example.name + "\n" + qs(game.ruleset->name)));
        });
    }
    column->addLayout(examples);

    column->addSpacing(8);
    auto* lists = new QGridLayout;
    lists->setHorizontalSpacing(20);
    lists->addWidget(heading(tr("Recent battles"), 1.2), 0, 1);
    recent_->setObjectName("recent");
    recent_->setMaximumHeight(170);
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto open_item = [this, &window](const QListWidgetItem* item) {
        if (isVisible()) {
            window.files().open(item->data(Qt::UserRole).toString());
        }
    };
    connect(recent_, &QListWidget::itemClicked, this, open_item);
    connect(recent_, &QListWidget::itemActivated, this, open_item);
    lists->addWidget(recent_, 1, 1);
    lists->setColumnStretch(1, 1);
    column->addLayout(lists);

    auto* centred = new QGridLayout(this);
    centred->addLayout(column, 1, 1);
    for (const int edge : {0, 2}) {
        centred->setRowStretch(edge, 1);
        centred->setColumnStretch(edge, 1);
    }
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void WelcomeView::showEvent(QShowEvent* /*event*/) {
    // A program that is started on a file leaves this view at once, and need not wait for its pictures.
    QTimer::singleShot(0, this, [this] {
        if (isVisible()) {
            for (const auto& draw : std::exchange(pictures_to_draw_, {})) {
                draw();
            }
        }
    });
    recent_->clear();
    for (const QString& path : FileCommands::recent_files()) {
        const QFileInfo file(path);
        auto* item = new QListWidgetItem(
            icon("open"), tr("%1  –  %2").arg(file.fileName(), QDir::toNativeSeparators(file.path())), recent_);
        item->setData(Qt::UserRole, path);
    }
    if (recent_->count() == 0) {
        (new QListWidgetItem(tr("Battles that you open or save will be listed here."), recent_))
            ->setFlags(Qt::NoItemFlags);
    }
}

} // namespace sandtable::gui
