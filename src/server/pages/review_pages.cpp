// The pages that look the battle over: its findings, its log, and what photographs make of it.
#include "pages.hpp"

namespace sandtable::server {
namespace {

void add_line_about(Page& page, Card& card, const QString& id, const QString& words, std::optional<Severity> severity,
                    const Ids& pieces) {
    const char* look = !severity ? "" : severity == Severity::Error ? "bad" : "doubtful";
    if (pieces.empty() || !page.battle().piece(pieces.front())) {
        card.add_text(words, look);
    } else {
        card.add_row({opening(id, words, {{"page", "piece"}, {"id", pieces.front()}})
                          .with("look", QString("listed plain ") + look)});
    }
}

} // namespace

Parts photograph_buttons() {
    return {Part{{{"is", "camera"}, {"id", "camera"}, {"text", Phones::tr("Take a photo")}, {"on", true}}},
            Part{{{"is", "camera"}, {"id", "gallery"}, {"text", Phones::tr("From the gallery")}}}};
}

void fill_findings(Page& page) {
    constexpr std::size_t most_findings = 100;
    const std::vector<Finding>& findings = page.view.report().findings;
    page.title = Phones::tr("Findings");
    for (std::size_t i = 0; i < std::min(findings.size(), most_findings); ++i) {
        const Finding& finding = findings[i];
        const QString id = "finding-" + QString::number(i);
        Card& card = page.add_card(id);
        add_line_about(page, card, id, page.view.text(finding.message),
                       finding.accepted ? std::nullopt : std::optional(finding.severity), finding.subjects);
        if (page.view.is_umpire()) {
            const Actions accept{{act::Accept{finding.key(), !finding.accepted}}};
            const auto settle = [accept](const Pressing& /*pressing*/) {
                return Wanted{Wanted::Kind::Perform, Phones::tr("Let It Stand"), accept};
            };
            card.add_chips(
                {page.button((finding.accepted ? "object-" : "accept-") + qs(finding.key()),
                             finding.accepted ? Phones::tr("✓ Let stand") : Phones::tr("Let it stand"), settle)
                     .as("chip")
                     .with("stays")});
        }
    }
    if (findings.empty()) {
        page.add_card("none", "bare")
            .add_text(page.view.is_umpire() ? Phones::tr("Nothing is wrong.")
                                            : Phones::tr("Nothing is wrong with your pieces."),
                      "quiet");
    }
}

void fill_log(Page& page) {
    constexpr qsizetype most_lines = 300;
    page.title = Phones::tr("The log, latest first");
    const auto add = [&](const QString& id, const Log& log) {
        QStringList lines;
        for (auto entry = log.rbegin(); entry != log.rend() && lines.size() < most_lines; ++entry) {
            lines << page.view.text(entry->message);
        }
        Card& card = page.add_card(id);
        std::ranges::for_each(lines, [&](const QString& line) { card.add_text(line, "logged"); });
    };
    add("this-turn", *page.battle().log);
    if (!page.battle().past_turns.empty()) {
        add("last-turn", page.battle().past_turns.back()->log);
    }
}

void fill_photographs(Page& page) {
    const PendingPhotographs& pending = *page.view.photographs;
    const bool placed = pending.observation.picture.has_value();
    page.title = pending.count == 1 ? Phones::tr("1 photograph") : Phones::tr("%1 photographs").arg(pending.count);
    page.topic = "photographs";
    page.on_table = placed;
    Card& summary = page.add_card("summary", "current");
    summary.add_text(photographs_summary(page.view));
    summary.add_chips(photograph_buttons());
    for (const planning::ReviewSection& section :
         planning::review_sections(pending.earlier, pending.observation, pending.review)) {
        Card& card = page.add_card(page.view.text(section.heading));
        card.add_text(page.view.text(section.heading), "section");
        for (const planning::ReviewLine& line : section.lines) {
            add_line_about(page, card, {}, page.view.text(line.text), line.severity, {});
        }
    }
    const auto settling = [&](const char* id, const QString& words, bool accept) {
        return Part{{{"is", "button"},
                     {"id", id},
                     {"text", words},
                     {"reviews", QJsonObject{{"number", pending.number}, {"accept", accept}}}}};
    };
    page.footer.push_back(settling("discard", Phones::tr("Discard"), false));
    if (placed) {
        page.footer.push_back(settling("accept", Phones::tr("Accept"), true).as("primary"));
    }
}

} // namespace sandtable::server
