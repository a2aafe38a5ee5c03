#include "sandtable/documents/playtest_report.hpp"

#include "documents/page.hpp"

#include <QLocale>

#include <numeric>
#include <span>

namespace sandtable::documents {
namespace {

using play::Count;
using play::RuleKind;
using play::SideTally;
using play::Tally;
using render::Figure;
using render::FigureRow;
using render::one_line;
using RowLevel = FigureRow::Level;

const QColor rule_colour(0x2f, 0x6f, 0x62);
const QColor draw_colour(0x9a, 0x9d, 0xa3);

double ratio(Count part, Count whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

QString decimal(double number, int places) {
    return QString::number(number, 'f', places);
}

/// A share in hundredths, as finely as so many games can tell.
QString hundredths(double share, Count games) {
    constexpr Count many = 2'000;
    return decimal(100 * share, games >= many ? 1 : 0);
}

QString games_phrase(Count games) {
    return games == 1 ? Documents::tr("1 game")
                      : Documents::tr("%1 games").arg(QLocale(QLocale::English).toString(games));
}

Figure share_figure(Count part, Count whole) {
    const int percent = qRound(100 * std::min(1.0, ratio(part, whole)));
    const QString text = percent == 0 && part > 0         ? "<1"
                         : percent == 100 && part < whole ? ">99"
                                                          : QString::number(percent);
    return {text + '%', ratio(part, whole)};
}

Figure score_figure(const Tally& tally, const SideTally& side) {
    const play::Estimate score = tally.score(side);
    return tally.finished() == 0 ? Figure{score_text(tally, side)}
                                 : Figure{score_text(tally, side), score.value, {{score.low, score.high}}};
}

/// A battle with only the tally's table and sides.
Battle bare_table(const Tally& tally) {
    Battle battle;
    battle.table = tally.table;
    std::ranges::transform(tally.sides, std::back_inserter(battle.sides),
                           [](const SideTally& side) { return Side{.id = side.id, .colour = side.colour}; });
    return battle;
}

QColor colour_in(const Tally& tally, const SideTally& side) {
    return render::side_colour(bare_table(tally), side.id);
}

PlaytestSection with_bars(PlaytestSection section) {
    section.chart = render::bar_table(section.table);
    return section;
}

QString winner_verdict(const Tally& tally) {
    const auto wins = [](const SideTally& side) { return side.won.games; };
    const SideTally& best = *std::ranges::max_element(tally.sides, {}, wins);
    const play::Estimate score = tally.score(best);
    const bool is_clear = std::ranges::all_of(tally.sides, [&](const SideTally& other) {
        return &other == &best || (tally.sides.size() == 2 ? score.low > 0.5 : score.low > tally.score(other).high);
    });
    return is_clear ? Documents::tr("The advantage lies with %1, scoring %2%.")
                          .arg(name_in_text(best.name), hundredths(score.value, tally.finished()))
                    : Documents::tr("No side is clearly ahead: the difference could be only noise.");
}

PlaytestSection wins_section(const Tally& tally, const Game& /*ground*/) {
    PlaytestSection section{Documents::tr("Who wins"), winner_verdict(tally)};
    section.table.columns = {{Documents::tr("Player")}, {Documents::tr("Won")}, {Documents::tr("Score"), 0.5}};
    for (const SideTally& side : tally.sides) {
        section.table.rows.push_back(
            {one_line(side.name),
             {{one_line(side.player)}, {QString::number(side.won.games)}, score_figure(tally, side)},
             colour_in(tally, side)});
    }
    section.table.rows.push_back({Documents::tr("Drawn"), {{}, {QString::number(tally.drawn.games)}}});
    section.notes << Documents::tr("A draw scores half. The range in brackets holds the true score 19 times in 20, for "
                                   "these players; people may play it otherwise.");
    return with_bars(section);
}

PlaytestSection lengths_section(const Tally& tally, const Game& /*ground*/) {
    constexpr int most_columns = 12;
    play::Ending all = tally.drawn;
    for (const SideTally& side : tally.sides) {
        all += side.won;
    }
    const int shortest = all.turns.begin()->first;
    const int longest = all.turns.rbegin()->first;
    const int start = longest <= most_columns ? std::min(1, shortest) : shortest;
    const int step = (longest - start) / most_columns + 1;
    QStringList labels;
    for (int turn = start; turn <= longest; turn += step) {
        labels << (step == 1 ? QString::number(turn) : QString("%1–%2").arg(turn).arg(turn + step - 1));
    }
    std::vector<render::Series> series;
    const auto add = [&](const QString& name, const QColor& colour, const play::Ending& ending) {
        std::vector<double> games(labels.size());
        for (const auto& [turn, count] : ending.turns) {
            games[(turn - start) / step] += static_cast<double>(count);
        }
        series.push_back({name, colour, games});
    };
    for (const SideTally& side : tally.sides) {
        add(Documents::tr("Won by %1").arg(name_in_text(side.name)), colour_in(tally, side), side.won);
    }
    add(Documents::tr("Drawn"), draw_colour, tally.drawn);
    double mean = 0;
    for (const auto& [turn, count] : all.turns) {
        mean += turn * ratio(count, all.games);
    }
    return {.title = Documents::tr("How long games last"),
            .verdict = shortest == longest ? Documents::tr("Every game ends in turn %1.").arg(longest)
                                           : Documents::tr("Games last from %1 to %2 turns, and %3 on average.")
                                                 .arg(shortest)
                                                 .arg(longest)
                                                 .arg(decimal(mean, 1)),
            .chart = render::stacked_columns(labels, Documents::tr("Last turn"), series)};
}

PlaytestSection units_section(const Tally& tally, const Game& /*ground*/) {
    const Count games = tally.finished();
    const bool priced = std::ranges::all_of(tally.units, [](const play::UnitTally& unit) { return unit.points > 0; });
    const auto damage = [&](const play::UnitTally& unit) {
        return priced ? ratio(unit.points_dealt, games * play::UnitTally::parts) / *unit.points
                      : ratio(unit.bases_dealt, games * play::UnitTally::parts);
    };
    double most = 1;
    for (const play::UnitTally& unit : tally.units) {
        most = std::max(most, damage(unit));
    }
    PlaytestSection section{Documents::tr("What each unit does")};
    section.table.columns = {{priced ? Documents::tr("Points") : Documents::tr("Bases")},
                             {Documents::tr("Survives")},
                             {Documents::tr("Strength left")},
                             {priced ? Documents::tr("Damage for its points") : Documents::tr("Bases destroyed"),
                              priced ? std::optional(1 / most) : std::nullopt}};
    for (const SideTally& side : tally.sides) {
        const QColor colour = colour_in(tally, side);
        section.table.rows.push_back({one_line(side.name), {}, colour, RowLevel::Heading});
        for (const play::UnitTally& unit : tally.units) {
            if (unit.side == side.id) {
                section.table.rows.push_back(
                    {one_line(unit.name),
                     {{priced ? decimal(*unit.points, 0) : QString::number(unit.bases)},
                      share_figure(unit.survived, games),
                      {share_figure(unit.bases_left, games * unit.bases).text},
                      {priced ? decimal(damage(unit), 2) + "×" : decimal(damage(unit), 1), damage(unit) / most}},
                     colour});
            }
        }
    }
    section.notes << Documents::tr("A unit survives if it ends the game neither lost nor routing.") + ' ' +
                         (priced ? Documents::tr("At 1× it destroys its own cost in enemy troops in an average game.")
                                 : Documents::tr("Not every unit has points, so damage is in bases a game."));
    return with_bars(section);
}

PlaytestSection losses_section(const Tally& tally, const Game& ground) {
    const play::LossGrid grid(tally.table);
    std::vector<Bounds> areas(grid.cells());
    for (std::size_t cell = 0; cell < areas.size(); ++cell) {
        areas[cell] = grid.area_of(cell);
    }
    std::vector<render::Series> series;
    QStringList sums;
    for (const SideTally& side : tally.sides) {
        series.push_back({Documents::tr("Lost by %1").arg(name_in_text(side.name)), colour_in(tally, side),
                          std::vector<double>(side.losses.begin(), side.losses.end())});
        const double lost = std::accumulate(series.back().amounts.begin(), series.back().amounts.end(), 0.0);
        sums << name_in_text(side.name) + ' ' + decimal(lost / static_cast<double>(tally.finished()), 1);
    }
    return {.title = Documents::tr("Where losses fall"),
            .verdict = Documents::tr("Bases lost in an average game: %1.").arg(sums.join(", ")),
            .chart = render::disc_map(ground, areas, series)};
}

/// A test's results and modifiers go with the tests.
QString kind_heading(RuleKind kind) {
    const QString tests = Documents::tr("Tests");
    return std::array{Documents::tr("Orders"),
                      tests,
                      tests,
                      tests,
                      Documents::tr("Events"),
                      Documents::tr("Compulsory moves"),
                      Documents::tr("Cards"),
                      Documents::tr("Choices")}
        .at(static_cast<std::size_t>(kind));
}

QString rule_label(const play::RuleTally& rule) {
    switch (rule.kind) {
    case RuleKind::Result:
        return Documents::tr("result: %1").arg(one_line(rule.name));
    case RuleKind::Modifier:
        return Documents::tr("modifier: %1").arg(one_line(rule.name));
    default:
        return one_line(capitalised(rule.of.empty() ? rule.name : rule.of + ": " + rule.name));
    }
}

bool is_part_of_test(const play::RuleTally& rule) {
    return rule.kind == RuleKind::Result || rule.kind == RuleKind::Modifier;
}

PlaytestSection uses_section(const Tally& tally, const Game& /*ground*/) {
    PlaytestSection section{Documents::tr("How often each rule comes up")};
    section.table.columns = {{Documents::tr("Times a game")}, {Documents::tr("Share of games")}};
    const Count most = tally.uses.empty() ? 0 : std::ranges::max(tally.uses, {}, &play::RuleTally::uses).uses;
    QString heading;
    for (const play::RuleTally& rule : tally.uses) {
        if (rule.uses == 0) {
            continue;
        }
        if (heading != kind_heading(rule.kind)) {
            heading = kind_heading(rule.kind);
            section.table.rows.push_back({.label = heading, .level = RowLevel::Heading});
        }
        const double times = ratio(rule.uses, tally.finished());
        section.table.rows.push_back({rule_label(rule),
                                      {{times < 0.005 ? "<0.01" : decimal(times, 2), ratio(rule.uses, most)},
                                       {share_figure(rule.games, tally.finished()).text}},
                                      rule_colour,
                                      is_part_of_test(rule) ? RowLevel::Part : RowLevel::Item});
    }
    return with_bars(section);
}

/// Lines of the form "Heading: one; two", in the order in which the headings are first met.
class GroupedLines {
public:
    void add(const QString& heading, const QString& item) {
        if (!items_.contains(heading)) {
            headings_ << heading;
        }
        items_[heading] += item.isEmpty() ? QStringList() : QStringList(item);
    }
    [[nodiscard]] QStringList lines() const {
        QStringList all = headings_;
        for (QString& line : all) {
            const QStringList& items = items_.at(line);
            line += items.empty() ? "" : ": " + items.join("; ");
        }
        return all;
    }

private:
    QStringList headings_;
    std::map<QString, QStringList> items_;
};

PlaytestSection unused_section(const Tally& tally, const Game& /*ground*/) {
    GroupedLines never;
    bool test_came_up = false;
    for (const play::RuleTally& rule : tally.uses) {
        test_came_up = rule.kind == RuleKind::Test ? rule.uses > 0 : test_came_up;
        if (rule.uses == 0 && !is_part_of_test(rule)) {
            never.add(kind_heading(rule.kind), rule_label(rule));
        } else if (rule.uses == 0 && test_came_up) {
            never.add(
                (rule.kind == RuleKind::Result ? Documents::tr("Results of %1") : Documents::tr("Modifiers of %1"))
                    .arg(name_in_text(rule.of)),
                one_line(rule.name));
        }
    }
    const auto unused = std::ranges::count(tally.uses, 0, &play::RuleTally::uses);
    const QStringList caution(Documents::tr("The computer raises no event by hand, so one that the rules leave to the "
                                            "players never comes up."));
    return {.title = Documents::tr("Rules that never came up"),
            .verdict = unused == 0 ? Documents::tr("Every rule came up.")
                                   : Documents::tr("%1 of the %2 rules that are counted never came up.")
                                         .arg(unused)
                                         .arg(tally.uses.size()),
            .notes = never.lines() + (unused == 0 ? QStringList() : caution)};
}

PlaytestSection stand_ins_section(const Tally& tally, const Game& /*ground*/) {
    GroupedLines values;
    for (const play::StandInValue& each : tally.stand_ins) {
        values.add(one_line(capitalised(each.name)),
                   one_line(each.about + (each.about.empty() || each.value.empty() ? "" : " = ") + each.value));
    }
    return tally.stand_ins.empty()
               ? PlaytestSection()
               : PlaytestSection{.title = Documents::tr("Stand-in values"),
                                 .verdict =
                                     Documents::tr("These troops can need the values below, which are not the book's."),
                                 .notes = values.lines()};
}

/// A sentence for each difference that is real, and one for all that are not.
QString comparison_verdict(const play::Tallies& tallies) {
    const QString first = name_in_text(tallies.front().label);
    QStringList sentences;
    std::vector<const Tally*> alike;
    for (const Tally& other : std::span(tallies).subspan(1)) {
        const auto gain = [&](const SideTally& side) { return other.gain(side).value; };
        const SideTally& gainer = *std::ranges::max_element(other.sides, {}, gain);
        if (other.pairs == 0) {
            sentences << Documents::tr("“%1” cannot be compared: no game was finished under both.")
                             .arg(name_in_text(other.label));
        } else if (other.gain(gainer).admits(0)) {
            alike.push_back(&other);
        } else {
            sentences << Documents::tr("“%1” favours %2, by %3 percentage points over “%4”. That is more than noise.")
                             .arg(name_in_text(other.label), name_in_text(gainer.name),
                                  hundredths(gain(gainer), other.pairs), first);
        }
    }
    if (alike.size() == 1) {
        sentences << Documents::tr("The difference between “%1” and “%2” is only noise, as far as %3 can tell.")
                         .arg(name_in_text(alike.front()->label), first, games_phrase(alike.front()->pairs));
    } else if (!alike.empty()) {
        sentences << (sentences.empty()
                          ? Documents::tr("Each difference from “%1” is only noise, as far as these games can tell.")
                          : Documents::tr("The other differences from “%1” are only noise."))
                         .arg(first);
    }
    return sentences.join(' ');
}

PlaytestSection comparison_section(const play::Tallies& tallies) {
    PlaytestSection section{Documents::tr("Side by side")};
    section.table.columns = {{Documents::tr("Score"), 0.5}, {Documents::tr("Difference")}};
    const Tally& first = tallies.front();
    for (std::size_t i = 0; i < first.sides.size(); ++i) {
        const QColor colour = colour_in(first, first.sides[i]);
        section.table.rows.push_back({one_line(first.sides[i].name), {}, colour, RowLevel::Heading});
        for (const Tally& tally : tallies) {
            const SideTally& side = tally.sides[i];
            section.table.rows.push_back({one_line(tally.label),
                                          {score_figure(tally, side), {&tally == &first ? "" : gain_text(tally, side)}},
                                          colour});
        }
    }
    section.verdict = comparison_verdict(tallies);
    section.notes << Documents::tr("Each was played with the same seeds, and the difference is taken game by game.");
    return with_bars(section);
}

QStringList warnings_of(const Tally& tally) {
    QStringList warnings;
    if (tally.unfinished > 0) {
        warnings << Documents::tr("Unfinished, and left out of the result: %1 of %2.")
                        .arg(tally.unfinished)
                        .arg(games_phrase(tally.games()));
    }
    for (const auto& [cause, ending] : tally.causes) {
        warnings << (ending.games == tally.games()
                         ? one_line(cause)
                         : Documents::tr("%1 (%2, such as number %3)")
                               .arg(one_line(cause), games_phrase(ending.games), QString::number(ending.first)));
    }
    if (!tally.left_out.empty()) {
        warnings << Documents::tr("There was no room to deploy %1.").arg(one_line(listed(tally.left_out)));
    }
    if (!tally.stand_ins.empty()) {
        warnings << Documents::tr("This result rests on stand-in values, which are not the book's.");
    }
    return warnings;
}

QStringList about_playtest(const Tally& tally) {
    QStringList players;
    for (const SideTally& side : tally.sides) {
        players << Documents::tr("%1 for %2").arg(one_line(side.player), name_in_text(side.name));
    }
    QString games = games_phrase(tally.games());
    if (tally.numbers.size() == 1 && tally.games() > 1) {
        games =
            Documents::tr("%1 (numbers %2 to %3)").arg(games).arg(tally.numbers[0].first).arg(tally.numbers[0].end - 1);
    }
    return {Documents::tr("%1 of %2, with seed %3.").arg(games, name_in_text(tally.rules), QString::number(tally.seed)),
            Documents::tr("Players: %1.").arg(players.join(", "))};
}

} // namespace

QString score_text(const Tally& tally, const SideTally& side) {
    const play::Estimate score = tally.score(side);
    const Count games = tally.finished();
    return games == 0
               ? Documents::tr("no result")
               : QString("%1% (%2–%3)")
                     .arg(hundredths(score.value, games), hundredths(score.low, games), hundredths(score.high, games));
}

QString gain_text(const Tally& tally, const SideTally& side) {
    const play::Estimate gain = tally.gain(side);
    const auto with_sign = [&](double share) {
        const QString size = hundredths(std::abs(share), tally.pairs);
        return size.toDouble() == 0 ? size : QString(share < 0 ? "−" : "+") + size;
    };
    if (tally.pairs == 0) {
        return {};
    }
    return gain.admits(0)
               ? Documents::tr("%1, only noise").arg(with_sign(gain.value))
               : Documents::tr("%1 (%2 to %3)").arg(with_sign(gain.value), with_sign(gain.low), with_sign(gain.high));
}

PlaytestReport playtest_report(const play::Tallies& tallies, const Game* ground) {
    const Tally& first = tallies.front();
    const bool compares = tallies.size() > 1;
    const auto labelled = [&](const Tally& tally, const QString& text) {
        return compares ? QString("%1: %2").arg(name_in_text(tally.label), text) : text;
    };
    PlaytestReport report{first.battle.empty() ? Documents::tr("Playtest") : one_line(first.battle),
                          about_playtest(first)};
    const Game bare{std::make_shared<Ruleset>(), bare_table(first)};
    if (compares && !first.sides.empty()) {
        report.sections.push_back(comparison_section(tallies));
    }
    for (const Tally& tally : tallies) {
        for (const QString& warning : warnings_of(tally)) {
            report.warnings << labelled(tally, warning);
        }
    }
    for (const auto make : {wins_section, lengths_section, units_section, losses_section, uses_section, unused_section,
                            stand_ins_section}) {
        for (const Tally& tally : tallies) {
            const bool has_games = tally.finished() > 0 && !tally.sides.empty();
            if (PlaytestSection section = has_games ? make(tally, ground ? *ground : bare) : PlaytestSection();
                !section.title.isEmpty()) {
                section.title = labelled(tally, section.title);
                report.sections.push_back(std::move(section));
            }
        }
    }
    return report;
}

} // namespace sandtable::documents
