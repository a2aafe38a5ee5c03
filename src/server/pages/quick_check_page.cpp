// Questions about the rules that need no battle.
#include "pages.hpp"

namespace sandtable::server {
namespace {

void add_question_field(Page& page, Card& card, const planning::quick::Field& field) {
    using Kind = planning::quick::Field::Kind;
    const std::string name = "q-" + field.id;
    const QString label = page.view.text(field.label);
    if (field.kind == Kind::Flag) {
        const bool is_on = !field.value.empty();
        card.add_row(
            {setting(qs(name), {}, {{name, is_on ? "-" : "on"}}).as("tick").with("on", is_on).with("label", label),
             text(label)});
    } else if (field.kind == Kind::Choice || field.kind == Kind::Buttons) {
        card.add_row({text(label, "quiet"), page.select(name, label, field.options, field.value)});
    } else {
        const bool is_blank =
            field.value.empty() || (field.value == std::to_string(field.least) && !field.blank.empty());
        card.add_row(
            {text(label, "quiet"), page.field(name, label, is_blank ? page.view.text(field.blank) : qs(field.value))
                                       .as("wide")
                                       .with("keys", field.kind == Kind::Number ? "numeric" : "text")
                                       .with("live")});
    }
}

} // namespace

void fill_quick_check(Page& page) {
    using planning::quick::Grade;
    const std::vector<planning::quick::Question> questions = planning::quick::questions_of(page.ruleset());
    const std::size_t chosen = std::min<std::size_t>(qs(page.entry("question")).toUInt(), questions.size() - 1);
    planning::quick::Entries entries;
    for (const auto& [name, value] : page.entries) {
        if (name.starts_with("q-") && !value.empty()) { // A flag that is off is entered as a dash.
            entries[name.substr(2)] = value == "-" ? "" : value;
        }
    }
    planning::quick::Sheet sheet = planning::quick::ask(page.view.game, questions.at(chosen), entries, page.unit());
    const Grade grade = sheet.verdict.grade;
    const std::array marks{"✓ ", "! ", "✗ ", "? "};
    page.title = marks.at(static_cast<std::size_t>(grade)) + page.view.text(sheet.verdict.headline);

    std::vector<planning::quick::Option> options;
    options.reserve(questions.size());
    for (const planning::quick::Question each : questions) {
        options.push_back({std::to_string(options.size()), cards::text_of_question(each).toStdString()});
    }
    Card& form = page.add_card("question");
    form.add_row({page.select("question", Phones::tr("Question"), options, std::to_string(chosen))});
    for (const planning::quick::Field& field : sheet.fields) {
        add_question_field(page, form, field);
    }
    Card& verdict = page.add_card("verdict", grade == Grade::No ? "bad" : grade == Grade::Partly ? "doubtful" : "");
    verdict.add_text(page.title, "strong");
    for (const auto& [reason, citation] : sheet.verdict.reasons) {
        verdict.add_text(page.view.sentence(reason));
        verdict.add_text(cards::with_rule({}, citation), "quiet");
    }
    page.on_table = true;
    page.scene.sketch = std::move(sheet);
}

} // namespace sandtable::server
