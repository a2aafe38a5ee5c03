// Options that a list names only to say that they are not taken.
#include "text_entry.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

/// "no musician", "but without shields" or "musician: none", with what joins it to the words before.
QRegularExpression negation_pattern(const Language& language) {
    QStringList words = language.negations;
    for (QString& word : words) {
        // Chinese has no spaces, and such a sign begins many longer names too.
        const bool han = word.front().script() == QChar::Script_Han;
        word = QRegularExpression::escape(word) + (han ? R"((?=\p{Han}{1,2}(?!\p{Han})))" : R"((?!(?<=\pL)\pL))");
    }
    return cost_pattern(QString(R"((?:[,;:，] ?| [-–—] | )?(?<!\pL)(?:(?:BUT|AND) )?(?<all>)"
                                R"((?:%1) ?(?<after>\pL[^,;:，()\[\]]{0,60}?)(?= BUT | with | [-–—] |[,;:，()\[\]]|$)|)"
                                R"((?<before>\pL[\pL -]{1,30}?) ?[:=–-] ?(?:%1)(?=[,;)\]]|$))(?: BUT(?= ))?)")
                            .arg(words.join('|')));
}

bool speaks_of_option(const QString& english) {
    static constexpr std::array options{Term::Equipment, Term::Mount,           Term::LargeMount,
                                        Term::Standard,  Term::Musician,        Term::Champion,
                                        Term::General,   Term::CharacterOption, Term::OptionGroup};
    return std::ranges::any_of(options, [&](Term term) { return has_term(english, term); });
}

} // namespace

Negations negations_in(const QString& text, const Language& language) {
    static const QRegularExpression leftover(R"( ?\(\)| ?\[\]|(?<=^|[(\[])[,; ]+)");
    thread_local std::map<const Language*, QRegularExpression> patterns;
    if (!patterns.contains(&language)) {
        patterns.emplace(&language, negation_pattern(language));
    }
    Negations found;
    qsizetype kept = 0;
    for (auto each = patterns.at(&language).globalMatch(text); each.hasNext();) {
        const auto match = each.next();
        const QString english = language.in_english(match.captured("after") + match.captured("before"));
        // "Riders of No Return" lack nothing.
        if (speaks_of_option(english)) {
            found.rest += text.sliced(kept, match.capturedStart() - kept) +
                          (match.capturedEnd() > match.capturedEnd("all") ? "," : "");
            kept = match.capturedEnd();
            found.written.append(match.captured("all"));
            found.lacking.append(english);
        }
    }
    found.rest += text.sliced(kept);
    if (kept > 0) {
        found.rest.remove(leftover);
    }
    return found;
}

void reduce_command(TextItem& item, const QStringList& lacking) {
    const auto lacks = [&](Term term) {
        return std::ranges::any_of(lacking, [&](const QString& each) { return has_term(each, term); });
    };
    const bool standard = !lacks(Term::Standard);
    const bool musician = !lacks(Term::Musician);
    if (standard && musician) {
        return;
    }
    for (TextItem& part : item.parts) {
        if (is_term(part.english, Term::Standard) && is_term(part.english, Term::Musician)) {
            const Term left = standard ? Term::Standard : musician ? Term::Musician : Term::Champion;
            part.english = QString::fromStdString(std::string(spelling(left)));
        }
    }
}

} // namespace sandtable::io::roster
