#include "pages.hpp"
#include "sandtable/cards/tests.hpp"

namespace sandtable::server {
namespace {

bool are_the_same_throw(const rules::TestSheet& one, const rules::TestSheet& other) {
    const auto dice_of = [](const rules::TestSheet& sheet) { return sheet.dice ? sheet.dice->text() : ""; };
    return dice_of(one) == dice_of(other) && one.score == other.score;
}

} // namespace

ThrowLine::ThrowLine(Page& page, std::string key, act::Test test, Ids with)
    : page_(page), key_(std::move(key)), test_(as_entered(std::move(test))), with_(std::move(with)),
      thrown_(page.view.position(), test_, with_) {}

act::Test ThrowLine::as_entered(act::Test test) const {
    constexpr int most_bonus = 20;
    const rules::TestSheet usual = rules::test_sheet(page_.ruleset(), page_.battle(), page_.view.report(), test);
    for (const rules::ModifierLine& line : usual.modifiers) {
        if (!page_.entry("switched-" + key_ + '-' + line.modifier->id).empty()) {
            (line.applies ? test.roll.without : test.roll.modifiers).push_back(line.modifier->id);
        }
    }
    test.roll.bonus = std::clamp(qs(page_.entry("bonus-" + key_)).toInt(), -most_bonus, most_bonus);
    return test;
}

Parts ThrowLine::modifier_chips() const {
    const cards::TestLine line = cards::test_line(page_.view.game, test_, thrown_, page_.unit());
    const bool shows_all = page_.entry("modifiers") == key_;
    Parts chips;
    for (const QString& amount : line.amounts) {
        chips.push_back(text(amount, "chip"));
    }
    for (const cards::Modifier& each : line.modifiers) {
        const std::string name = "switched-" + key_ + '-' + each.id;
        if (each.applies || shows_all) {
            chips.push_back(setting(qs(name), each.applies ? "✓ " + each.text : each.text,
                                    {{name, page_.entry(name).empty() ? "on" : ""}})
                                .as("chip")
                                .with("on", each.applies));
        }
    }
    if (!shows_all) {
        chips.push_back(setting("modifiers-" + qs(key_), Phones::tr("+ modifier"), {{"modifiers", key_}}).as("chip"));
        return chips;
    }
    for (const auto& [by, words] : {std::pair(1, Phones::tr("other +1")), std::pair(-1, Phones::tr("other −1"))}) {
        chips.push_back(setting(QString("bonus-%1%2").arg(qs(key_)).arg(by), words,
                                {{"bonus-" + key_, std::to_string(test_.roll.bonus + by)}})
                            .as("chip"));
    }
    return chips;
}

void ThrowLine::add_to(Card& card, bool is_open, const QString& button) const {
    const cards::TestLine line = cards::test_line(page_.view.game, test_, thrown_, page_.unit());
    const rules::TestSheet& sheet = thrown_.sheet();
    Parts row{page_.dot(page_.battle().side_of(sheet.thrower)), text(line.heading, is_open ? "strong" : "")};
    // No side types for the whole battle, unless Sandtable cannot roll.
    const bool is_holders = is_open && (page_.view.is_umpire() || sheet.thrower != whole_battle || !thrown_.can_roll());
    if (is_holders && (sheet.needs_dice || !thrown_.can_roll())) {
        row.push_back(page_.field("throw-" + key_, line.field_name, line.word)
                          .with("keys", thrown_.can_roll() || thrown_.is_counted() ? "decimal" : "text")
                          .with("enters", button));
    }
    card.add_row(row);
    if (!is_open) {
        return;
    }
    card.add_text(line.needed);
    card.add_text(line.stages, "quiet");
    card.add_text(line.figures, "quiet");
    card.add_text(line.problem, "doubtful");
    card.add_text(sheet.needs_dice ? page_.view.text(play::lacking(sheet.blanks)) : QString(), "doubtful");
    if (is_holders) {
        card.add_chips(modifier_chips());
    }
    if (page_.entry("modifiers") == key_) {
        card.add_text(cards::with_rule(QString(line.odds).replace('\n', " · "), thrown_.rule().citation), "quiet");
    }
}

std::optional<act::Roll> ThrowLine::roll(const Pressing& pressing, const std::string& real_target) const {
    const View& view = page_.view;
    if (!view.is_umpire() && thrown_.sheet().thrower == whole_battle && thrown_.can_roll()) {
        return std::nullopt;
    }
    // A phone's keys for numbers have a point or a comma, but no space.
    const std::string typed =
        qs(page_.entry("throw-" + key_)).replace('.', ' ').replace(',', ' ').simplified().toStdString();
    const bool is_usual = test_.roll.modifiers.empty() && test_.roll.without.empty() && test_.roll.bonus == 0;
    if (typed.empty() && is_usual && thrown_.can_roll()) {
        return std::nullopt;
    }
    const auto seen = thrown_.read(typed, 0); // Only a complaint is taken from this, never its dice.
    if (const auto* complaint = std::get_if<Message>(&seen)) {
        throw Rejection(Status::BadRequest, view.sentence(*complaint));
    }
    if (!view.is_umpire() && thrown_.can_roll() && !std::get<act::Roll>(seen).thrown.empty()) {
        throw Rejection(Status::Forbidden, Phones::tr("Only the umpire may throw other dice than the rules say."));
    }
    act::Test test = test_;
    test.target = real_target;
    const play::Throw real(pressing.real, test, with_);
    const auto reading = real.read(typed, pressing.seed);
    if (std::holds_alternative<Message>(reading) ||
        (!typed.empty() && !are_the_same_throw(real.sheet(), thrown_.sheet()))) {
        throw Rejection(Status::Conflict,
                        Phones::tr("Something that you cannot see bears on this test, so let Sandtable roll it."));
    }
    return std::get<act::Roll>(reading);
}

} // namespace sandtable::server
