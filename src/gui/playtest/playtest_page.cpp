#include "gui/playtest/playtest_page.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/playtest/game_viewer.hpp"
#include "gui/playtest/report_view.hpp"
#include "gui/playtest/run_bar.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QDir>
#include <QFileInfo>
#include <QKeyEvent>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

constexpr int most_games_in_window = 1'000'000;

QSpinBox* count_box(const char* name, int least, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most_games_in_window);
    box->setValue(value);
    return box;
}

QComboBox* narrow_box(const char* name, const QString& purpose) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

/// The first game that ended in each way, with its number as data.
void list_examples(QComboBox& box, const play::Tally& tally) {
    box.clear();
    const auto add = [&](const QString& text, const play::Ending& ending) {
        if (ending.games > 0) {
            box.addItem(text, ending.first);
        }
    };
    for (const play::SideTally& side : tally.sides) {
        add(PlaytestPage::tr("Won by %1").arg(isolated_name(side.name)), side.won);
    }
    add(PlaytestPage::tr("Drawn"), tally.drawn);
    if (!tally.causes.empty()) {
        add(PlaytestPage::tr("Unfinished"), tally.causes.begin()->second);
    }
}

} // namespace

bool plays_alike(const Game& one, const Game& other) {
    const auto parts = [](const Battle& battle) {
        return std::tie(battle.units, battle.characters, battle.terrain, battle.table, battle.sides, battle.scenario,
                        battle.turn, battle.stage);
    };
    return one.ruleset == other.ruleset && parts(one.battle) == parts(other.battle);
}

QWidget* named_field(const QString& name, QWidget* field) {
    field->setAccessibleName(name);
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(0, 0, 10, 0);
    row->addWidget(short_label(name, Look::Quiet));
    row->addWidget(field, 1);
    return pair;
}

PlaytestPage::PlaytestPage(Editor& editor, const QString& introduction, Choose choose)
    : editor_(editor), choose_(std::move(choose)), settings_(new Chips),
      games_(count_box("playtest-games", 1, usual_games)), seed_(count_box("playtest-seed", 0, 0)),
      start_(button(
          "run-playtest", tr("Play the Games"), [this] { run(); }, Look::Primary)),
      bar_(new RunBar(start_, "playtest")), stale_(label({}, Look::Doubtful)), results_(new QScrollArea),
      foot_(new QWidget), variant_(narrow_box("playtest-variant", tr("Rules or plan"))),
      number_(count_box("playtest-number", 0, 0)), examples_(narrow_box("playtest-examples", tr("A game that was"))) {
    stale_->setObjectName("playtest-stale");
    results_->setObjectName("playtest-results");
    results_->setAccessibleName(tr("Results"));
    results_->setFrameShape(QFrame::NoFrame);
    results_->setWidgetResizable(true);
    QLabel* empty = label(introduction, Look::Quiet);
    empty->setAlignment(Qt::AlignCenter);
    empty->setMargin(60);
    results_->setWidget(empty);

    auto* run_row = new QHBoxLayout;
    run_row->addWidget(named_field(tr("Games"), games_));
    run_row->addWidget(named_field(tr("Seed"), seed_));
    run_row->addWidget(bar_, 1);
    auto* foot_row = new QHBoxLayout(foot_);
    foot_row->setContentsMargins({});
    foot_row->addWidget(variant_, 2);
    foot_row->addWidget(examples_, 2);
    foot_row->addWidget(named_field(tr("Game"), number_));
    foot_row->addWidget(button("review-game", tr("Review It"), [this] { review_game(); }));
    foot_row->addStretch(1);
    foot_row->addWidget(button("save-playtest", tr("Save Report…"), [this] { save_report(); }));
    auto* column = new QVBoxLayout(this);
    column->addWidget(settings_);
    column->addLayout(run_row);
    column->addWidget(stale_);
    column->addWidget(results_, 1);
    column->addWidget(foot_);
    foot_->hide();

    connect(&editor, &Editor::settled, this, [this] {
        if (isVisible()) {
            refresh();
        }
    });
    connect(variant_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0) {
            list_examples(*examples_, tallies_.at(index));
        }
    });
    connect(examples_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0) {
            number_->setValue(examples_->currentData().toInt());
        }
    });
    connect(number_, &QSpinBox::valueChanged, this,
            [this](int number) { examples_->setCurrentIndex(examples_->findData(number)); });
}

void PlaytestPage::keyPressEvent(QKeyEvent* event) {
    event->setAccepted((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && start_->isVisible());
    if (event->isAccepted()) {
        number_->hasFocus() ? review_game() : start_->click();
    }
}

void PlaytestPage::mark_stale() {
    is_stale_ = true;
    refresh();
}

void PlaytestPage::refresh() {
    const Game game = editor_.present();
    list_players(game.battle.sides);
    start_->setEnabled(editor_.is_open());
    const bool differs = !tallies_.empty() && (is_stale_ || !plays_alike(game, started_from_));
    stale_->setText(editor_.is_open() ? tr("The battle or its rules have changed since these games were played.")
                                      : tr("Open a battle to have it played."));
    stale_->setVisible(differs || !editor_.is_open());
}

void PlaytestPage::list_players(const std::vector<Side>& sides) {
    QStringList listed;
    for (const Side& side : sides) {
        listed << qs(side.id) << qs(side.label());
    }
    if (listed == sides_listed_) {
        return;
    }
    sides_listed_ = listed;
    std::map<std::string, QComboBox*> players;
    QList<QWidget*> fields;
    for (const Side& side : sides) {
        auto* box = new QComboBox;
        box->setObjectName("player-" + qs(side.id));
        for (const std::string& name : play::player_names()) {
            box->addItem(title_of(name), qs(name));
        }
        choose(*box, players_.contains(side.id) ? chosen(*players_.at(side.id)) : std::string(play::usual_player));
        players[side.id] = box;
        fields << named_field(isolated_name(side.label()), box);
    }
    players_ = players;
    settings_->set(fields);
}

void PlaytestPage::run() {
    const Game game = editor_.present();
    play::Playtest playtest{.game = game, .seed = static_cast<play::Seed>(seed_->value())};
    for (const auto& [side, box] : players_) {
        playtest.players[side] = chosen(*box);
    }
    if (const play::Playtests playtests = choose_(playtest); !playtests.empty()) {
        started_from_ = game;
        is_stale_ = false;
        stale_->hide();
        foot_->setEnabled(false);
        bar_->play(playtests, games_->value(), std::bind_front(&PlaytestPage::show_result, this, playtests));
    }
}

void PlaytestPage::show_result(const play::Playtests& playtests, const play::Tallies& tallies) {
    played_ = playtests;
    tallies_ = tallies;
    results_->setWidget(report_view(documents::playtest_report(tallies, &playtests.front().game)));
    const std::vector<play::GameRange>& numbers = tallies.front().numbers;
    number_->setMaximum(numbers.empty() ? 0 : static_cast<int>(numbers.back().end - 1));
    variant_->clear();
    for (const play::Playtest& each : playtests) {
        variant_->addItem(isolated_name(each.label));
    }
    variant_->setVisible(playtests.size() > 1);
    foot_->setEnabled(true);
    foot_->setVisible(!numbers.empty());
    refresh();
}

void PlaytestPage::review_game() {
    const play::Playtest& playtest = played_.at(variant_->currentIndex());
    const std::string& name = playtest.game.battle.name;
    QString title =
        tr("%1, game %2").arg(name.empty() ? tr("Playtest") : isolated_name(name), QString::number(number_->value()));
    title += played_.size() > 1 ? QString(" (%1)").arg(variant_->currentText()) : QString();
    bar_->replay(playtest, number_->value(),
                 [this, title](const Game& game) { show_in_viewer(*window(), game, title); });
}

void PlaytestPage::save_report() {
    const documents::PlaytestReport report = documents::playtest_report(tallies_, &played_.front().game);
    const QString name = tr("%1 playtest").arg(file_name_from(report.title, "battle")) + ".html";
    const QString path = ask_where_to_save(
        *this, tr("Save Report"), QFileInfo(editor_.document().path()).dir().filePath(name), {"HTML", {"html"}});
    if (!path.isEmpty()) {
        attempt(*this, tr("The report was not written"),
                [&] { io::write_bytes(path, documents::report_as_html(report)); });
    }
}

} // namespace sandtable::gui
